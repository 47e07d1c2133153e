import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "@playwright/test";
import which from "which";

export const ROOT = path.resolve(__dirname, "../../..");
export const HOISQL = path.join(ROOT, ".venv/bin/hoisql");
export const SAMPLE = path.join(ROOT, "server/hoisql/sample/shop.sqlite");

const QUIET_EDITOR = {
  "chat.disableAIFeatures": true, // The chat pane would take the keys.
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "extensions.ignoreRecommendations": true,
  "remote.autoForwardPorts": false,
  "git.enabled": false,
  "editor.minimap.enabled": false,
};

/** The program that a variable names, else the one on PATH. Without it: fails in CI, else skips. */
export function findProgram(name: string, variable: string): string {
  const program = which.sync(process.env[variable] ?? name, { nothrow: true });
  const advice = `Put ${name} on PATH, or name it in ${variable}.`;
  if (!program && process.env.CI) throw new Error(advice);
  test.skip(!program, advice);
  return program!;
}

/** A real VS Code with a clean profile, an empty workspace and the packaged extension. */
export class CodeServer {
  readonly folder = mkdtempSync(path.join(os.tmpdir(), "hoisql-e2e-"));
  readonly workspace = path.join(this.folder, "shop");
  private child: ChildProcess | undefined;

  constructor(userSettings: object) {
    this.write(
      "../profile/User/settings.json",
      JSON.stringify({ ...QUIET_EDITOR, ...userSettings }),
    );
    this.configureWorkspace({});
  }

  /** A running editor notices these, unlike changes to the user's settings file. */
  configureWorkspace(settings: object): void {
    this.write(".vscode/settings.json", JSON.stringify(settings));
  }

  write(name: string, content: string | Buffer, mode?: number): void {
    const file = path.join(this.workspace, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
  }

  /** Gives the address of the workspace. */
  async start({ trusted = true, variables = {} } = {}): Promise<string> {
    const program = findProgram("code-server", "CODE_SERVER");
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HOISQL_"));
    const env = {
      ...Object.fromEntries(inherited),
      // conda-forge's launcher takes Node from PATH, and needs the newer one that lies beside it.
      PATH: [path.dirname(realpathSync(program)), process.env.PATH].join(path.delimiter),
      EXTENSIONS_GALLERY: "{}",
      XDG_DATA_HOME: this.folder,
      HOISQL_HOME: path.join(this.folder, "home"),
      PYTHON_KEYRING_BACKEND: "keyring.backends.fail.Keyring",
      ...variables,
    };
    const profile = [
      `--config=${this.folder}/config.yaml`,
      `--user-data-dir=${this.folder}/profile`,
      `--extensions-dir=${this.folder}/extensions`,
    ];
    const { name, version } = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8"));
    const vsix = path.join(ROOT, `${name}-${version}.vsix`);
    execFileSync(program, [...profile, "--install-extension", vsix], { env });

    const options = [
      "--auth=none",
      "--bind-addr=127.0.0.1:0",
      "--disable-telemetry",
      "--disable-update-check",
      ...(trusted ? ["--disable-workspace-trust"] : []),
    ];
    // The launcher forks, so it gets a process group of its own to be stopped with.
    const child = (this.child = spawn(program, [...profile, ...options], { env, detached: true }));
    const address = await new Promise<string>((resolve, reject) => {
      child.stderr.resume();
      child.on("exit", () => reject(new Error("code-server stopped before it listened")));
      child.stdout.on("data", (output) => {
        const found = /listening on (http:\S+)/.exec(String(output));
        if (found) resolve(found[1]);
      });
    });
    return `${address}?folder=${encodeURIComponent(this.workspace)}`;
  }

  /** The ids of the language servers that this editor has started. */
  languageServers(): number[] {
    return execFileSync("ps", ["-A", "-ww", "-o", "pid=,pgid=,args="], { encoding: "utf8" })
      .split("\n")
      .map((line) => line.trim().split(/\s+/))
      .filter((words) => Number(words[1]) === this.child?.pid && words.at(-1) === "lsp")
      .map(([pid]) => Number(pid));
  }

  async stop(): Promise<void> {
    if (this.child?.exitCode === null) {
      process.kill(-this.child.pid!, "SIGKILL");
      await once(this.child, "exit");
    }
    const logs = path.join(this.folder, "profile/logs");
    if (existsSync(logs)) cpSync(logs, test.info().outputPath("logs"), { recursive: true });
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
