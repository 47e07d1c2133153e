import * as vscode from "vscode";
import { l10n } from "vscode";
import { withoutIcons } from "./notices";
import type { Model, Status } from "./protocol";
import type { Phase, Server } from "./server/server";

interface Look {
  text: string;
  tooltip: string;
  command: string;
  warning?: boolean;
}

/** The connection, the index and the model, in the status bar while a SQL file is in view. */
export function createStatusItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "HoiSQL";
  const update = () => {
    const { warning, ...look } = server.status ? ofStatus(server.status) : ofPhase(server.phase);
    Object.assign(item, look);
    item.backgroundColor = warning
      ? new vscode.ThemeColor("statusBarItem.warningBackground")
      : undefined;
    const editors = vscode.window.visibleTextEditors;
    if (editors.some(({ document }) => document.languageId === "sql")) item.show();
    else item.hide();
  };
  update();
  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidOpenTextDocument(update), // Also fires when a file's language changes.
  );
}

function ofPhase(phase: Phase): Look {
  switch (phase) {
    case "untrusted":
      return {
        text: "$(shield) HoiSQL",
        tooltip: l10n.t("HoiSQL opens no database until you trust this workspace."),
        command: "workbench.trust.manage",
      };
    case "missing":
      return {
        text: `$(cloud-download) ${l10n.t("Install HoiSQL")}`,
        tooltip: l10n.t("HoiSQL needs to install its server once."),
        command: "hoisql.installServer",
      };
    case "stopped":
      return {
        text: "$(error) HoiSQL",
        tooltip: l10n.t("The server is not running."),
        command: "hoisql.showMenu",
        warning: true,
      };
    default:
      return {
        text: "$(loading~spin) HoiSQL",
        tooltip: l10n.t("Starting…"),
        command: "hoisql.showLog",
      };
  }
}

function ofStatus({ connection, dialect, problem, index, model }: Status): Look {
  if (connection === null) {
    return {
      text: `$(database) ${l10n.t("No connection")}`,
      tooltip: problem ?? "",
      command: "hoisql.selectConnection",
    };
  }
  const indexText = {
    missing: l10n.t("not indexed"),
    indexing: l10n.t("indexing"),
    partial: l10n.t("partly indexed"),
    ready: l10n.t("indexed"),
  }[index];
  const icon = problem ? "warning" : index === "indexing" ? "sync~spin" : "database";
  const modelName = model.name.slice(model.name.lastIndexOf("/") + 1);
  return {
    text: [
      `$(${icon}) ${withoutIcons(connection)}`,
      indexText,
      `$(${model.remote ? "cloud" : "chip"}) ${withoutIcons(modelName)}`,
    ].join(" · "),
    tooltip: [problem ?? `${connection} (${dialect ?? ""}), ${indexText}`, where(model)].join("\n"),
    command: "hoisql.showMenu",
    warning: problem !== null,
  };
}

export function where({ name, url, remote }: Model): string {
  return remote && url
    ? l10n.t("The model {0} is remote: prompts are sent to {1}.", name, url)
    : l10n.t("The model {0} runs on this machine.", name);
}
