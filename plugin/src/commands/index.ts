import * as vscode from "vscode";
import type { Previews } from "../previews";
import type { Place } from "../protocol";
import { showWithRemedy } from "../remedies";
import { exportResult } from "../results/export";
import type { ResultsView } from "../results/view";
import { insertName, type SchemaNode } from "../schema";
import type { Server } from "../server/server";
import { addConnection, selectConnection } from "./connections";
import { placeOf, refine, selectionOf } from "./editing";
import { doctor, openSample, openWalkthrough, showMenu } from "./help";
import { chooseModel } from "./models";

interface Parts {
  extensionId: string;
  log: vscode.LogOutputChannel;
  server: Server;
  results: ResultsView;
  previews: Previews;
}

export function registerCommands(parts: Parts): vscode.Disposable[] {
  const { extensionId, log, server, results, previews } = parts;
  const commands: Record<string, (argument: never) => unknown> = {
    generate: (at?: Place) => server.execute("generate", placeOf(at)),
    run: (at?: Place) => results.run(selectionOf(at)),
    refine: (at?: Place) => refine(server, previews, placeOf(at)),
    previewRevision: (at?: Place) => previews.show(placeOf(at)),
    applyPreview: () => previews.apply(),
    discardPreview: () => previews.discard(),
    fixAll: () => server.execute("fixAll", { uri: placeOf().uri }),
    saveExample: () => server.execute("saveExample", placeOf()),
    cancelQuery: results.cancel.bind(results),
    export: () => exportResult(server, results.result),
    openSample: () => openSample(server),
    addConnection: () => addConnection(server),
    selectConnection: () => selectConnection(server),
    chooseModel: () => chooseModel(server),
    reindex: () => server.execute("reindex", { uri: server.focused }),
    insertName,
    copyName: ({ sql }: SchemaNode) => vscode.env.clipboard.writeText(sql),
    doctor: () => doctor(server, log),
    getStarted: () => openWalkthrough(extensionId),
    showMenu: () => showMenu(server),
    installServer: () => server.install(),
    restartServer: () => server.restart(),
    showLog: () => {
      log.show();
    },
  };
  return Object.entries(commands).map(([name, command]) =>
    vscode.commands.registerCommand(`hoisql.${name}`, (argument: never) =>
      reportingFailure(() => command(argument)),
    ),
  );
}

/** Shows a failure as one message. Cancelling is no failure. */
export async function reportingFailure(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof vscode.CancellationError) return;
    const message = error instanceof Error ? error.message : String(error);
    void showWithRemedy(vscode.window.showErrorMessage, message);
  }
}
