import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { l10n } from "vscode";
import { choose } from "../commands/prompts";
import { literal } from "../notices";
import type { Result } from "../protocol";
import type { Server } from "../server/server";

const FORMATS = { Excel: "xlsx", CSV: "csv", JSON: "json" };

/** Has the server run the statement again and stream every row to a file. */
export async function exportResult(server: Server, result: Result | undefined): Promise<void> {
  if (!result) throw new Error(l10n.t("Run a statement first."));
  const formats = Object.entries(FORMATS).map(([label, extension]) => ({
    label,
    description: `.${extension}`,
    take: () => askFile(label, extension),
  }));
  const file = await choose(formats, { placeHolder: l10n.t("Export as") });
  if (!file) return;
  const { sql, connection } = result;
  const { rows } = await server.request("hoisql/export", { sql, connection, path: file.fsPath });

  const name = literal(path.basename(file.fsPath));
  const message =
    rows === 1
      ? l10n.t("Exported 1 row to {0}.", name)
      : l10n.t("Exported {0} rows to {1}.", rows.toLocaleString(vscode.env.language), name);
  if (await vscode.window.showInformationMessage(message, l10n.t("Show File"))) {
    const reveal = vscode.env.remoteName ? "revealInExplorer" : "revealFileInOS";
    await vscode.commands.executeCommand(reveal, file);
  }
}

function askFile(label: string, extension: string): Thenable<vscode.Uri | undefined> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(os.homedir());
  return vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folder, `result.${extension}`),
    filters: { [label]: [extension] },
  });
}
