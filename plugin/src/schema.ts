import * as vscode from "vscode";
import { l10n } from "vscode";
import type { Column, Table } from "./protocol";
import type { Server } from "./server/server";

export type SchemaNode = Table | Column;

/** The tables and columns of the focused file's connection. */
export class SchemaTree implements vscode.TreeDataProvider<SchemaNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<SchemaNode>;
  private shown = "";

  constructor(private readonly server: Server) {
    this.view = vscode.window.createTreeView("hoisql.schema", {
      treeDataProvider: this,
      showCollapseAll: true,
    });
    server.onDidChange(() => {
      const { connection, schemaVersion, problem } = server.status ?? {};
      const current = JSON.stringify([connection, schemaVersion, problem]);
      if (current === this.shown) return;
      this.shown = current;
      this.view.description = connection ?? undefined;
      this.view.message = (connection && problem) ?? undefined;
      this.changed.fire();
    });
  }

  async getChildren(parent?: SchemaNode): Promise<SchemaNode[]> {
    if (parent) return "columns" in parent ? parent.columns : [];
    if (!this.server.status?.schemaVersion) return [];
    try {
      const { tables } = await this.server.request("hoisql/schema", { uri: this.server.focused });
      if (!tables.length) this.view.message = l10n.t("This database has no tables.");
      return tables.sort((a, b) => a.name.localeCompare(b.name));
    } catch (error) {
      this.view.message = (error as Error).message;
      return [];
    }
  }

  getTreeItem(node: SchemaNode): vscode.TreeItem {
    return "columns" in node ? tableItem(node) : columnItem(node);
  }

  dispose(): void {
    this.view.dispose();
  }
}

function tableItem({ name, description, isView }: Table): vscode.TreeItem {
  const item = new vscode.TreeItem(name, vscode.TreeItemCollapsibleState.Collapsed);
  item.description = description;
  item.tooltip = lines(name, description);
  item.iconPath = new vscode.ThemeIcon(isView ? "eye" : "table");
  return item;
}

function columnItem(column: Column): vscode.TreeItem {
  const { name, type, description, nullable, primaryKey, references } = column;
  const kind = references ? `→ ${references}` : type.toLowerCase();
  const item = new vscode.TreeItem(name);
  item.description = [kind, description].filter(Boolean).join(" · ");
  item.tooltip = lines(
    `${name} ${type}${nullable ? "" : " NOT NULL"}`,
    primaryKey ? l10n.t("Primary key") : null,
    references && l10n.t("References {0}", references),
    description,
  );
  item.iconPath = new vscode.ThemeIcon(primaryKey ? "key" : references ? "link" : "symbol-field");
  return item;
}

function lines(...parts: (string | null)[]): string {
  return parts.filter(Boolean).join("\n");
}

export async function insertName({ sql }: SchemaNode): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error(l10n.t("Open a SQL file first."));
  await editor.insertSnippet(new vscode.SnippetString().appendText(sql));
  await vscode.window.showTextDocument(editor.document, editor.viewColumn);
}
