import * as vscode from "vscode";
import { l10n } from "vscode";
import { literal } from "./notices";

type Show = (message: string, ...buttons: string[]) => Thenable<string | undefined>;

/** The server names the next step as a terminal command. Here it becomes a button. */
export async function showWithRemedy(show: Show, message: string): Promise<void> {
  const remedy = [
    { named: /`hoisql (model|key)\b/, title: l10n.t("Choose Model…"), command: "chooseModel" },
    { named: /`hoisql connect(?! --)/, title: l10n.t("Add Connection…"), command: "addConnection" },
  ].find(({ named }) => named.test(message));
  const answer = await show(literal(message), ...(remedy ? [remedy.title] : []));
  if (remedy && answer) await vscode.commands.executeCommand(`hoisql.${remedy.command}`);
}
