import type { ColDef, IFilterOptionDef, ITextFilterParams } from "ag-grid-community";
import type { Cell, ResultColumn } from "../src/protocol";
import { fold } from "./cells";
import { approximate, compareNumbers } from "./numbers";

const collator = new Intl.Collator(document.documentElement.lang);

const COMPARISONS: Record<string, (order: number) => boolean> = {
  "=": (order) => order === 0,
  "≠": (order) => order !== 0,
  ">": (order) => order > 0,
  "≥": (order) => order >= 0,
  "<": (order) => order < 0,
  "≤": (order) => order <= 0,
};

/** Columns go by position, since two may share a name. */
export function defineColumns(columns: ResultColumn[], rows: Cell[][]): ColDef<Cell[], Cell>[] {
  return columns.map(({ name, kind }, index) => {
    const compare =
      kind === "number" ? compareNumbers : kind === "date" ? byCode : collator.compare;
    const longest = rows.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), 0);
    return {
      colId: String(index),
      headerName: name,
      type: kind === "number" ? "rightAligned" : undefined,
      initialWidth: Math.min(420, Math.max(name.length * 8 + 72, longest * 8 + 28)),
      valueGetter: ({ data }) => data?.[index] ?? null,
      valueFormatter: ({ value }) => value ?? "NULL",
      tooltipValueGetter: ({ value }) => value,
      cellClassRules: { null: ({ value }) => value === null },
      comparator: (a, b) =>
        a == null || b == null ? Number(a != null) - Number(b != null) : compare(a, b),
      filter: "agTextColumnFilter",
      filterParams: filterFor(kind),
    };
  });
}

function byCode(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

// The grid's own number and date filters would round the exact text.
function filterFor(kind: ResultColumn["kind"]): ITextFilterParams {
  switch (kind) {
    case "number":
      return { filterOptions: [...comparisons(compareFiniteNumbers), "blank", "notBlank"] };
    case "date":
      return { filterOptions: ["startsWith", ...comparisons(byCode), "blank", "notBlank"] };
    default:
      return { textFormatter: (text?: string | null) => (text == null ? null : fold(text)) };
  }
}

function compareFiniteNumbers(cell: string, typed: string): number {
  return Number.isNaN(approximate(typed)) ? NaN : compareNumbers(cell, typed);
}

function comparisons(compare: (cell: string, typed: string) => number): IFilterOptionDef[] {
  return Object.entries(COMPARISONS).map(([symbol, holds]) => ({
    displayKey: symbol,
    displayName: symbol,
    predicate: ([typed]: string[], cell: Cell) =>
      cell !== null && holds(compare(cell, (typed ?? "").trim())),
  }));
}
