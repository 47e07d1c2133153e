import { mkdir } from "node:fs/promises";
import path from "node:path";
import { lock } from "proper-lockfile";
import * as vscode from "vscode";
import { l10n } from "vscode";
import { literal } from "../notices";
import type { Environment, Step } from "./environment";
import { findInstaller } from "./installers";
import { runner, succeeds } from "./programs";
import { torchBuild } from "./torch";

/** Installs or upgrades the server with progress. Says why if it fails, and then gives false. */
export async function setUp(
  environment: Environment,
  log: vscode.LogOutputChannel,
): Promise<boolean> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: l10n.t("Installing the HoiSQL server"),
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => {
      abort.abort();
    });
    try {
      return await alone(environment.folder, () =>
        install(environment, log, progress, abort.signal),
      );
    } catch (error) {
      if (!token.isCancellationRequested) void offerLog(error as NodeJS.ErrnoException, log);
      return false;
    }
  });
}

/** Keeps two windows from installing into the same folder at once. */
async function alone<T>(folder: string, work: () => Promise<T>): Promise<T> {
  await mkdir(path.dirname(folder), { recursive: true });
  const release = await lock(folder, { realpath: false });
  try {
    return await work();
  } finally {
    await Promise.allSettled([release()]); // The lock lapses if the machine sleeps.
  }
}

async function install(
  environment: Environment,
  log: vscode.LogOutputChannel,
  progress: vscode.Progress<{ message: string }>,
  signal: AbortSignal,
): Promise<boolean> {
  let step = "";
  const onLine = (line: string) => {
    log.info(line);
    const download = /^\s*(?:Downloading|Collecting) ([\w.]+)/.exec(line)?.[1];
    if (download) progress.report({ message: `${step} (${download})` });
  };
  const run = runner(path.dirname(environment.folder), onLine, signal);
  const installer = await findInstaller(environment.folder, run);
  signal.throwIfAborted();
  if (!installer) {
    void offerPython();
    return false;
  }
  const hasGpu = await succeeds(run("nvidia-smi", "--list-gpus"));
  await environment.install(installer, torchBuild(process.platform, hasGpu), (next) => {
    step = stepText(next);
    progress.report({ message: step });
  });
  return true;
}

function stepText(step: Step): string {
  return {
    environment: l10n.t("making a private Python environment"),
    torch: l10n.t("getting PyTorch"),
    server: l10n.t("installing packages"),
  }[step];
}

async function offerPython(): Promise<void> {
  const download = l10n.t("Download Python");
  const message = l10n.t(
    "HoiSQL needs Python 3.11 or newer (on Debian and Ubuntu, with python3-venv), or uv. Install one, restart the editor, and run “HoiSQL: Install Server”.",
  );
  if (await vscode.window.showErrorMessage(message, download)) {
    await vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/"));
  }
}

async function offerLog(error: NodeJS.ErrnoException, log: vscode.OutputChannel): Promise<void> {
  const message =
    error.code === "ELOCKED"
      ? l10n.t("Another window is installing the HoiSQL server. Try again when it has finished.")
      : l10n.t(
          "The HoiSQL server was not installed. Check your network and disk space, then run “HoiSQL: Install Server”. {0}",
          literal(error.message),
        );
  if (await vscode.window.showErrorMessage(message, l10n.t("Show Log"))) log.show();
}
