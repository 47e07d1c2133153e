import path from "node:path";
import * as vscode from "vscode";
import { l10n } from "vscode";
import { Environment } from "../install/environment";
import { setUp } from "../install/setup";
import { resolveProgram } from "./locate";

/** Finds the server: the setting, else the private environment, else PATH. */
export class Provision {
  private readonly environment: Environment;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.environment = new Environment(
      path.join(context.globalStorageUri.fsPath, "server"),
      context.asAbsolutePath("dist"),
    );
  }

  /** Null if there is none yet. Rejects if the setting is wrong. */
  async find(): Promise<string | null> {
    const setting = vscode.workspace.getConfiguration("hoisql").get("serverPath", "").trim();
    if (setting) return this.named(setting);
    const state = await this.environment.state();
    this.log.info(`The private environment in ${this.environment.folder} is ${state}`);
    if (state === "absent") return resolveProgram("hoisql");
    return state === "current" || (await this.install()) ? this.environment.program : null;
  }

  install(): Promise<boolean> {
    return setUp(this.environment, this.log);
  }

  async userAgrees(): Promise<boolean> {
    const install = l10n.t("Install");
    const choose = l10n.t("Use an Existing One");
    const answer = await vscode.window.showInformationMessage(
      l10n.t(
        "HoiSQL needs its server. Install it into a private folder? It takes a few minutes and about 2 GB, or 7 GB with GPU support.",
      ),
      install,
      choose,
    );
    if (answer === choose) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "hoisql.serverPath");
    }
    return answer === install;
  }

  private async named(setting: string): Promise<string> {
    const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const program = await resolveProgram(setting, workspace);
    if (program) return program;
    throw new Error(
      l10n.t(
        "The setting hoisql.serverPath names {0}, which is not a program. Correct it, or clear it to let HoiSQL install its own server.",
        setting,
      ),
    );
  }
}
