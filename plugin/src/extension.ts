import * as vscode from "vscode";
import { registerCommands, reportingFailure } from "./commands";
import { Previews } from "./previews";
import { ResultsView } from "./results/view";
import { SchemaTree } from "./schema";
import { Server } from "./server/server";
import { createStatusItem } from "./status";

const RESTART_SETTINGS = ["hoisql.serverPath", "hoisql.language"];

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("HoiSQL", { log: true });
  const server = (running = new Server(context, log));
  const results = new ResultsView(server, vscode.Uri.joinPath(context.extensionUri, "dist"));
  const previews = new Previews(server);
  const start = () =>
    reportingFailure(async () => {
      await server.restart();
      await server.offerInstall();
    });

  context.subscriptions.push(
    log,
    previews,
    new SchemaTree(server),
    createStatusItem(server),
    ...registerCommands({ extensionId: context.extension.id, log, server, results, previews }),
    vscode.window.registerWebviewViewProvider("hoisql.results", results, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      server.focus(editor);
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      server.forget(document);
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(start),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (RESTART_SETTINGS.some((name) => change.affectsConfiguration(name))) void start();
    }),
  );
  server.focus(vscode.window.activeTextEditor);
  void start();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
