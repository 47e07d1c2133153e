import * as vscode from "vscode";
import { l10n } from "vscode";
import type { Result, Selection } from "../protocol";
import { send } from "../server/requests";
import type { Server } from "../server/server";
import type { Action, Screen } from "./messages";
import { page } from "./page";

/** Runs one statement at a time, and shows how it went in the panel. */
export class ResultsView implements vscode.WebviewViewProvider {
  private webview: vscode.Webview | undefined;
  private running: vscode.CancellationTokenSource | undefined;
  private screen: Screen = { kind: "idle", text: l10n.t("Run a statement to see its rows here.") };

  constructor(
    private readonly server: Server,
    private readonly assets: vscode.Uri,
  ) {}

  get result(): Result | undefined {
    return this.screen.kind === "result" ? this.screen.result : undefined;
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.webview = view.webview;
    view.webview.options = { enableScripts: true, localResourceRoots: [this.assets] };
    view.webview.html = page(view.webview, this.assets);
    view.webview.onDidReceiveMessage((action: Action) => {
      this.act(action);
    });
    view.onDidDispose(() => (this.webview = undefined));
  }

  async run(selection: Selection): Promise<void> {
    const client = await this.server.ready();
    this.cancel();
    const running = (this.running = new vscode.CancellationTokenSource());
    this.show({ kind: "running", text: l10n.t("Running…") });
    void vscode.commands.executeCommand("hoisql.results.open", { preserveFocus: true });
    const screen = await vscode.window.withProgress(
      { location: { viewId: "hoisql.results" } },
      () =>
        send(client, "hoisql/run", selection, running.token).then(
          (result): Screen => ({ kind: "result", result }),
          failure,
        ),
    );
    // A later run has the panel now.
    if (this.running === running) this.show(screen);
  }

  cancel(): void {
    this.running?.cancel();
  }

  private show(screen: Screen): void {
    this.screen = screen;
    void this.webview?.postMessage(screen);
    void vscode.commands.executeCommand("setContext", "hoisql.running", screen.kind === "running");
    void vscode.commands.executeCommand("setContext", "hoisql.hasResult", screen.kind === "result");
  }

  private act(action: Action): void {
    switch (action.kind) {
      case "ready":
        this.show(this.screen);
        break;
      case "cancel":
        this.cancel();
        break;
      case "export":
        void vscode.commands.executeCommand("hoisql.export");
        break;
      case "copy":
        void vscode.env.clipboard.writeText(action.text);
        vscode.window.setStatusBarMessage(l10n.t("Copied."), 2000);
    }
  }
}

function failure(error: unknown): Screen {
  return error instanceof vscode.CancellationError
    ? { kind: "idle", text: l10n.t("The query was cancelled.") }
    : { kind: "failed", text: (error as Error).message };
}
