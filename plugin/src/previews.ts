import * as vscode from "vscode";
import { l10n } from "vscode";
import { literal } from "./notices";
import type { Place, Preview } from "./protocol";
import type { Server } from "./server/server";

const SCHEME = "hoisql-preview";

/** Shows a revision as a diff, to apply or discard. A diff's address holds the revision's id. */
export class Previews implements vscode.Disposable {
  private readonly open = new Map<string, Preview & { source: vscode.Uri }>();
  private readonly registration = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query, authority }) =>
        this.open.get(query)?.[authority === "before" ? "before" : "after"] ?? "",
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (uri.scheme === SCHEME && !tabOf(uri.query)) this.open.delete(uri.query);
    }),
  );

  constructor(private readonly server: Server) {}

  async show(place: Place, instruction?: string): Promise<void> {
    const preview = await this.server.request("hoisql/preview", { ...place, instruction });
    const source = vscode.Uri.parse(place.uri);
    this.open.set(preview.id, { ...preview, source });
    const side = (authority: string) =>
      vscode.Uri.from({ scheme: SCHEME, authority, path: "/revision.sql", query: preview.id });
    const title = l10n.t("{0} ↔ Revision", source.path.slice(source.path.lastIndexOf("/") + 1));
    const line = new vscode.Range(place.position.line, 0, place.position.line, 0);
    await vscode.commands.executeCommand("vscode.diff", side("before"), side("after"), title, {
      preview: false, // A preview tab would take the place of the user's file.
      selection: line,
    });

    const apply = l10n.t("Apply");
    const summary = literal(preview.summary);
    const answer = await vscode.window.showInformationMessage(summary, apply, l10n.t("Discard"));
    if (answer) await (answer === apply ? this.apply(preview.id) : this.discard(preview.id));
  }

  async apply(id = activeId()): Promise<void> {
    const preview = this.open.get(id);
    if (!preview) return;
    await this.discard(id);
    await vscode.window.showTextDocument(preview.source);
    await this.server.execute("applyPreview", { id });
  }

  async discard(id = activeId()): Promise<void> {
    this.open.delete(id);
    const tab = tabOf(id);
    if (tab) await vscode.window.tabGroups.close(tab);
  }

  dispose(): void {
    this.registration.dispose();
  }
}

function idOf(tab: vscode.Tab | undefined): string | undefined {
  const input = tab?.input;
  const isOurs = input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME;
  return isOurs ? input.modified.query : undefined;
}

function activeId(): string {
  return idOf(vscode.window.tabGroups.activeTabGroup.activeTab) ?? "";
}

function tabOf(id: string): vscode.Tab | undefined {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).find((tab) => idOf(tab) === id);
}
