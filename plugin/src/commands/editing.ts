import * as vscode from "vscode";
import { l10n } from "vscode";
import type { Previews } from "../previews";
import type { Place, Selection } from "../protocol";
import { SQL_DOCUMENTS } from "../server/client";
import type { Server } from "../server/server";

/** A code lens passes its place. A menu passes the file and a key nothing: both mean the cursor. */
export function placeOf(argument?: Place | vscode.Uri): Place {
  const place = { ...selectionOf(argument) };
  delete place.range;
  return place;
}

export function selectionOf(argument?: Place | vscode.Uri): Selection {
  if (argument && "position" in argument) return argument;
  const editor = vscode.window.activeTextEditor;
  if (!editor || !vscode.languages.match(SQL_DOCUMENTS, editor.document)) {
    throw new Error(l10n.t("Open a SQL file first."));
  }
  const { active, start, end } = editor.selection;
  const plain = ({ line, character }: vscode.Position) => ({ line, character });
  return {
    uri: editor.document.uri.toString(),
    position: plain(active),
    range: { start: plain(start), end: plain(end) },
  };
}

export async function refine(server: Server, previews: Previews, place: Place): Promise<void> {
  const answer = await vscode.window.showInputBox({
    title: l10n.t("Refine Statement"),
    prompt: l10n.t("What should change? Write in Vietnamese or English."),
    placeHolder: l10n.t("only this year, largest first"),
  });
  const instruction = answer?.trim();
  if (!instruction) return;
  if (vscode.workspace.getConfiguration("hoisql").get("previewRefinements")) {
    await previews.show(place, instruction);
  } else {
    await server.execute("refine", { ...place, instruction });
  }
}
