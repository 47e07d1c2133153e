import * as vscode from "vscode";
import { l10n } from "vscode";

/** One step of a dialogue. Escape rejects as cancelled, which ends the whole command quietly. */
export async function ask(options: vscode.InputBoxOptions): Promise<string> {
  const answer = await vscode.window.showInputBox({ ignoreFocusOut: true, ...options });
  if (answer === undefined) throw new vscode.CancellationError();
  return options.password ? answer : answer.trim();
}

export function askRequired(options: vscode.InputBoxOptions): Promise<string> {
  const validateInput = (text: string) => (text.trim() ? null : l10n.t("This is required."));
  return ask({ validateInput, ...options });
}

export interface Choice<T> extends vscode.QuickPickItem {
  take?: () => T | Thenable<T>;
}

/** Shows the choices and follows the one picked. */
export async function choose<T>(
  choices: Choice<T>[] | Promise<Choice<T>[]>,
  options: vscode.QuickPickOptions,
): Promise<T> {
  const picked = await vscode.window.showQuickPick(choices, {
    ignoreFocusOut: true, // The walkthrough takes the focus back after its button is clicked.
    matchOnDescription: true,
    ...options,
  });
  if (!picked?.take) throw new vscode.CancellationError();
  return picked.take();
}

export function section<T>(label: string, choices: Choice<T>[]): Choice<T>[] {
  return choices.length ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...choices] : [];
}
