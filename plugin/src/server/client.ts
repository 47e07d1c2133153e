import * as vscode from "vscode";
import {
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import { showWithRemedy } from "../remedies";
import { sendWithProgress } from "./requests";

export const SQL_DOCUMENTS = [
  { language: "sql", scheme: "file" },
  { language: "sql", scheme: "untitled" },
];

const SHOW_BY_TYPE: Partial<Record<MessageType, typeof vscode.window.showErrorMessage>> = {
  [MessageType.Error]: vscode.window.showErrorMessage,
  [MessageType.Warning]: vscode.window.showWarningMessage,
};

/** Only logs its errors: one failed start would otherwise show four notifications. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** `connection` is asked at every start, so a restart after a crash keeps the user's choice. */
export function createClient(
  program: string,
  log: vscode.LogOutputChannel,
  connection: () => string | undefined,
): LanguageClient {
  const client: LanguageClient = new QuietClient(
    "hoisql",
    "HoiSQL",
    { command: program, args: ["lsp"] },
    {
      documentSelector: SQL_DOCUMENTS,
      outputChannel: log,
      initializationFailedHandler: () => false,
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
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
    const show = SHOW_BY_TYPE[type] ?? vscode.window.showInformationMessage;
    void showWithRemedy(show, message);
  });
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
