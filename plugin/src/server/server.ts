import * as vscode from "vscode";
import { l10n } from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import type { Status } from "../protocol";
import { createClient, execute, SQL_DOCUMENTS } from "./client";
import { Provision } from "./provision";
import { type Method, type Params, type Reply, sendWithProgress } from "./requests";

export type Phase = "untrusted" | "missing" | "starting" | "running" | "stopped";

const CONNECTION_KEY = "connection";

/** The server's life: one process at a time, and none in an untrusted workspace. */
export class Server {
  phase: Phase = "starting";
  status: Status | undefined;
  /** The SQL document that the status is about. It stays while the focus is in another view. */
  focused: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly provision: Provision;
  private client: LanguageClient | undefined;
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.provision = new Provision(context, log);
  }

  restart(): Promise<void> {
    return this.inTurn(() => this.start());
  }

  install(): Promise<void> {
    return this.inTurn(async () => {
      await this.halt();
      this.enter("starting");
      await this.provision.install();
      await this.start();
    });
  }

  async offerInstall(): Promise<void> {
    if (this.phase === "missing" && (await this.provision.userAgrees())) await this.install();
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.halt());
  }

  /** The running client, after whatever it takes. If the user declines, it rejects as cancelled. */
  async ready(): Promise<LanguageClient> {
    if (!vscode.workspace.isTrusted) await offerTrust();
    await this.lastChange;
    if (this.phase === "stopped" || this.phase === "missing") await this.restart();
    await this.offerInstall();
    if (!this.client) throw new vscode.CancellationError();
    return this.client;
  }

  async request<M extends Method>(method: M, params: Params<M>): Promise<Reply<M>> {
    return sendWithProgress(await this.ready(), method, params);
  }

  async execute(command: string, argument: object): Promise<unknown> {
    return execute(await this.ready(), `hoisql.server.${command}`, [argument]);
  }

  focus(editor: vscode.TextEditor | undefined): void {
    if (!editor || !vscode.languages.match(SQL_DOCUMENTS, editor.document)) return;
    this.focused = editor.document.uri.toString();
    this.sendFocus();
  }

  forget(document: vscode.TextDocument): void {
    if (document.uri.toString() !== this.focused) return;
    this.focused = undefined;
    this.sendFocus();
  }

  async rememberConnection(name: string): Promise<void> {
    await this.context.workspaceState.update(CONNECTION_KEY, name);
  }

  private sendFocus(): void {
    if (this.phase !== "running") return;
    void this.client?.sendNotification("hoisql/focus", { uri: this.focused ?? null });
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.lastChange.then(change);
    this.lastChange = Promise.allSettled([done]);
    return done;
  }

  private async start(): Promise<void> {
    await this.halt();
    if (!vscode.workspace.isTrusted) {
      this.enter("untrusted");
      return;
    }
    this.enter("starting");
    try {
      const program = await this.provision.find();
      if (program) await this.launch(program);
      else this.enter("missing");
    } catch (error) {
      await this.halt();
      this.enter("stopped");
      throw error;
    }
  }

  private async launch(program: string): Promise<void> {
    this.log.info(`Starting ${program} lsp`);
    const client = createClient(program, this.log, () =>
      this.context.workspaceState.get<string>(CONNECTION_KEY),
    );
    client.onNotification("hoisql/status", (status: Status) => {
      this.status = status;
      this.changed.fire();
    });
    // After a crash the library starts the server again, unless it keeps crashing.
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client) return;
      if (newState === State.Running) this.enter("running");
      else this.enter(newState === State.Starting ? "starting" : "stopped");
    });
    this.client = client;
    await client.start().catch(() => {
      throw new Error(
        l10n.t(
          "The HoiSQL server, {0}, did not start. Run “HoiSQL: Show Log” to see why.",
          program,
        ),
      );
    });
  }

  private async halt(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that does not answer is killed by the library, which then also rejects.
    await Promise.allSettled([client?.dispose()]);
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    if (phase !== "running") this.status = undefined;
    void vscode.commands.executeCommand("setContext", "hoisql.server", phase);
    this.sendFocus();
    this.changed.fire();
  }
}

async function offerTrust(): Promise<void> {
  const message = l10n.t("HoiSQL opens no database until you trust this workspace.");
  if (await vscode.window.showWarningMessage(message, l10n.t("Manage Workspace Trust"))) {
    await vscode.commands.executeCommand("workbench.trust.manage");
  }
}
