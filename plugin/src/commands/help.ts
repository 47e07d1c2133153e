import * as vscode from "vscode";
import { l10n } from "vscode";
import type { Server } from "../server/server";
import { choose } from "./prompts";

export async function openWalkthrough(extensionId: string): Promise<void> {
  const open = () =>
    vscode.commands.executeCommand("workbench.action.openWalkthrough", `${extensionId}#start`);
  // VS Code reads walkthroughs only once one is first asked for, and that call shows its own.
  await open();
  await open();
}

export async function openSample(server: Server): Promise<void> {
  const { text } = await server.request("hoisql/sample", {});
  // Filled in only once shown, or VS Code opens the unsaved text in a second tab.
  const document = await vscode.workspace.openTextDocument({ language: "sql" });
  // From the walkthrough, which is no text editor, its next steps should stay in view.
  const { activeTextEditor, tabGroups } = vscode.window;
  const beside = !activeTextEditor && tabGroups.activeTabGroup.activeTab;
  const column = beside ? vscode.ViewColumn.Beside : undefined;
  const editor = await vscode.window.showTextDocument(document, column);
  await editor.edit((edit) => {
    edit.insert(new vscode.Position(0, 0), text);
  });
}

export async function doctor(server: Server, log: vscode.LogOutputChannel): Promise<void> {
  const findings = await server.request("hoisql/doctor", { uri: server.focused });
  for (const { name, ok, detail } of findings) {
    if (ok) log.info(`✓ ${name}: ${detail}`);
    else log.error(`✗ ${name}: ${detail}`);
  }
  log.show(true);
  if (findings.every(({ ok }) => ok)) {
    void vscode.window.showInformationMessage(l10n.t("Every check passed."));
  } else {
    void vscode.window.showWarningMessage(l10n.t("Some checks failed. The log says what to do."));
  }
}

export async function showMenu({ status }: Server): Promise<void> {
  const item = (icon: string, label: string, command: string, description?: string | null) => ({
    label: `$(${icon}) ${label}`,
    description: description ?? undefined,
    take: () => vscode.commands.executeCommand(`hoisql.${command}`),
  });
  await choose(
    [
      item("database", l10n.t("Select Connection…"), "selectConnection", status?.connection),
      item("chip", l10n.t("Choose Model…"), "chooseModel", status?.model.name),
      item("refresh", l10n.t("Refresh Schema and Index"), "reindex"),
      item("checklist", l10n.t("Check Setup"), "doctor"),
      item("debug-restart", l10n.t("Restart Server"), "restartServer"),
      item("output", l10n.t("Show Log"), "showLog"),
    ],
    { title: "HoiSQL", placeHolder: status?.problem ?? undefined, ignoreFocusOut: false },
  );
}
