import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { sendWithProgress } from "./requests";

export const SQL_DOCUMENTS = [
  { language: "sql", scheme: "file" },
  { language: "sql", scheme: "untitled" },
];

/** `connection` is asked at every start, so a restart after a crash keeps the user's choice. */
export function createClient(
  program: string,
  log: vscode.LogOutputChannel,
  connection: () => string | undefined,
): LanguageClient {
  const client: LanguageClient = new LanguageClient(
    "hoisql",
    "HoiSQL",
    { command: program, args: ["lsp"] },
    {
      documentSelector: SQL_DOCUMENTS,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: () => ({
        db: connection(),
        language: vscode.workspace.getConfiguration("hoisql").get("language"),
        richClient: true,
      }),
      middleware: {
        // The library would hide progress, and its Cancel button, in the status bar.
        executeCommand: (command, args) => execute(client, command, args),
      },
    },
  );
  return client;
}

/** Runs a command of the server, which shows its own failures. Null if it failed or was cancelled. */
export async function execute(
  client: LanguageClient,
  command: string,
  args: unknown[],
): Promise<unknown> {
  try {
    return await sendWithProgress(client, "workspace/executeCommand", { command, arguments: args });
  } catch (error) {
    if (error instanceof vscode.CancellationError) return null;
    throw error;
  }
}
