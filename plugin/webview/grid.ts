import { AG_GRID_LOCALE_VN } from "@ag-grid-community/locale";
import {
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnAutoSizeModule,
  createGrid,
  ExternalFilterModule,
  type GridApi,
  LocaleModule,
  RowApiModule,
  RowSelectionModule,
  TextFilterModule,
  themeQuartz,
  TooltipModule,
} from "ag-grid-community";
import type { Cell, Result } from "../src/protocol";
import { fold, tabSeparated } from "./cells";
import { defineColumns } from "./columns";

const MODULES = [
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnAutoSizeModule,
  ExternalFilterModule,
  LocaleModule,
  RowApiModule,
  RowSelectionModule,
  TextFilterModule,
  TooltipModule,
];

const THEME = themeQuartz.withParams({
  accentColor: "var(--vscode-focusBorder)",
  backgroundColor: "var(--vscode-panel-background)",
  foregroundColor: "var(--vscode-editor-foreground)",
  borderColor: "var(--vscode-panel-border)",
  browserColorScheme: "inherit",
  columnBorder: true,
  fontFamily: "var(--vscode-font-family)",
  fontSize: 13,
  headerFontWeight: 600,
  headerHeight: 28,
  iconSize: 14,
  rowHeight: 24,
  rowHoverColor: "var(--vscode-list-hoverBackground)",
  selectedRowBackgroundColor: "var(--vscode-list-inactiveSelectionBackground)",
  spacing: 5,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});

export interface GridHost {
  /** Lets the grid's styles through the content policy. */
  nonce: string | undefined;
  onRowsChanged: () => void;
  onCopy: (text: string) => void;
}

/** One result, to sort, filter, select and copy. */
export class Grid {
  private readonly api: GridApi<Cell[]>;
  private readonly foldedRows = new Map<Cell[], string>();
  private words: string[] = [];

  constructor(
    container: HTMLElement,
    private readonly result: Result,
    private readonly host: GridHost,
  ) {
    const columnDefs = defineColumns(result.columns, result.rows);
    const width = columnDefs.reduce((sum, { initialWidth = 0 }) => sum + initialWidth, 0);
    container.style.setProperty("--columns-width", `${String(width)}px`);
    this.api = createGrid<Cell[]>(
      container,
      {
        theme: THEME,
        styleNonce: host.nonce,
        localeText: document.documentElement.lang.startsWith("vi") ? AG_GRID_LOCALE_VN : undefined,
        columnDefs,
        defaultColDef: { cellDataType: false, lockPosition: true },
        rowData: result.rows,
        rowSelection: {
          mode: "multiRow",
          checkboxes: false,
          headerCheckbox: false,
          enableClickSelection: true,
          selectAll: "filtered",
          ctrlASelectsRows: true,
        },
        animateRows: false,
        tooltipShowMode: "whenTruncated",
        tooltipShowDelay: 500,
        isExternalFilterPresent: () => this.words.length > 0,
        doesExternalFilterPass: ({ data }) => this.passes(data ?? []),
        onFilterChanged: host.onRowsChanged,
        onSortChanged: host.onRowsChanged,
        onCellKeyDown: (key) => {
          if (isCopy(key.event) && "value" in key) this.copyFromKeyboard(key.value as Cell);
        },
      },
      { modules: MODULES },
    );
  }

  /** Keeps the rows that hold every word, with or without accents. */
  filter(text: string): void {
    this.words = fold(text).split(/\s+/).filter(Boolean);
    this.api.onFilterChanged();
  }

  rows({ selectedOnly = false } = {}): Cell[][] {
    const rows: Cell[][] = [];
    this.api.forEachNodeAfterFilterAndSort((node) => {
      if (node.data && (!selectedOnly || node.isSelected())) rows.push(node.data);
    });
    return rows;
  }

  /** Copies the selected rows, or all that are shown, under their column names. */
  copyRows(): void {
    const selected = this.rows({ selectedOnly: true });
    const names = this.result.columns.map(({ name }) => name);
    this.host.onCopy(tabSeparated([names, ...(selected.length ? selected : this.rows())]));
  }

  destroy(): void {
    this.api.destroy();
  }

  private copyFromKeyboard(focused: Cell): void {
    if (this.api.getSelectedNodes().length > 1) this.copyRows();
    else this.host.onCopy(focused ?? "");
  }

  private passes(row: Cell[]): boolean {
    const text = this.foldedRows.get(row) ?? fold(row.join("\n"));
    this.foldedRows.set(row, text);
    return this.words.every((word) => text.includes(word));
  }
}

function isCopy(event: Event | null | undefined): boolean {
  if (!(event instanceof KeyboardEvent)) return false;
  return (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "c";
}
