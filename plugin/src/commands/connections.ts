import * as vscode from "vscode";
import { l10n } from "vscode";
import { literal } from "../notices";
import type { Server } from "../server/server";
import { ask, askRequired, type Choice, choose, section } from "./prompts";
import {
  ENGINES,
  fromFile,
  fromSqlTools,
  fromUrl,
  isUrl,
  serverUrl,
  type SqlToolsConnection,
  type Target,
} from "./targets";

const FILE_EXTENSIONS = ["sqlite", "sqlite3", "db", "db3", "duckdb", "ddb"];
const MAX_FILES = 50;

export async function selectConnection(server: Server): Promise<void> {
  const connections = await server.request("hoisql/connections", {});
  const known = connections.map(({ name, target, selected }) => ({
    label: `$(${selected ? "check" : "database"}) ${name}`,
    description: target,
    take: async () => {
      await server.request("hoisql/selectConnection", { name });
      await server.rememberConnection(name);
    },
  }));
  const add = { label: `$(add) ${l10n.t("Add Connection…")}`, take: () => addConnection(server) };
  await choose([...known, ...section("", [add])], {
    placeHolder: l10n.t("The connection for files that have no -- @db line"),
  });
}

export async function addConnection(server: Server): Promise<void> {
  await server.ready();
  const title = l10n.t("Add Connection");
  const target = await choose(targetChoices(title), {
    title,
    placeHolder: l10n.t("Where is your database?"),
  });
  const password = needsPassword(target) ? await askPassword(title, target) : "";
  const name = await askRequired({
    title,
    value: target.name,
    prompt: l10n.t("A short name. A file chooses this connection with -- @db name."),
  });
  const added = await server.request("hoisql/addConnection", {
    name,
    target: target.location,
    password: password || undefined,
  });
  await server.rememberConnection(added.name);
  void vscode.window.showInformationMessage(l10n.t("Connected to {0}.", literal(added.name)));
  await vscode.commands.executeCommand("hoisql.schema.focus", { preserveFocus: true });
}

async function targetChoices(title: string): Promise<Choice<Target>[]> {
  const engines = ENGINES.map((engine) => ({
    label: `$(server) ${engine.label}…`,
    take: () => askServer(title, engine),
  }));
  return [
    ...section(l10n.t("in this workspace"), await workspaceFiles()),
    ...section("SQLTools", sqlToolsConnections()),
    ...section(l10n.t("other"), [
      { label: `$(folder-opened) ${l10n.t("SQLite or DuckDB File…")}`, take: browse },
      ...engines,
      { label: `$(link) ${l10n.t("Connection URL…")}`, take: () => askUrl(title) },
    ]),
  ];
}

async function workspaceFiles(): Promise<Choice<Target>[]> {
  const files = await vscode.workspace.findFiles(
    `**/*.{${FILE_EXTENSIONS.join()}}`,
    "**/{.*,node_modules,site-packages}/**",
    MAX_FILES,
  );
  return files
    .map((file) => ({
      label: `$(database) ${vscode.workspace.asRelativePath(file)}`,
      take: () => fromFile(file.fsPath),
    }))
    .sort((a, b) => a.label.localeCompare(b.label));
}

function sqlToolsConnections(): Choice<Target>[] {
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri;
  return vscode.workspace
    .getConfiguration("sqltools", workspace)
    .get<SqlToolsConnection[]>("connections", [])
    .flatMap((entry) => fromSqlTools(entry, workspace?.fsPath ?? "") ?? [])
    .map((target) => ({
      label: `$(plug) ${target.name}`,
      description: target.location,
      take: () => target,
    }));
}

async function browse(): Promise<Target> {
  const filters = { "SQLite, DuckDB": FILE_EXTENSIONS, [l10n.t("All Files")]: ["*"] };
  const [file] = (await vscode.window.showOpenDialog({ filters })) ?? [];
  if (!file) throw new vscode.CancellationError();
  return fromFile(file.fsPath);
}

async function askServer(title: string, engine: (typeof ENGINES)[number]): Promise<Target> {
  const address = await askRequired({
    title,
    prompt: l10n.t("Host and port"),
    value: `localhost:${String(engine.port)}`,
  });
  const database = await askRequired({
    title,
    prompt: engine.scheme === "trino" ? l10n.t("Catalog, or catalog/schema") : l10n.t("Database"),
  });
  const user = await askRequired({ title, prompt: l10n.t("User name") });
  return fromUrl(serverUrl(engine.scheme, user, address, database));
}

async function askUrl(title: string): Promise<Target> {
  const url = await ask({
    title,
    prompt: l10n.t("Leave the password out: it is asked for next."),
    placeHolder: "postgresql://user@host:5432/database",
    validateInput: (text) => (isUrl(text.trim()) ? null : l10n.t("This is not a URL.")),
  });
  return fromUrl(url);
}

function needsPassword({ location }: Target): boolean {
  return isUrl(location) && !/^(sqlite|duckdb)/i.test(location);
}

function askPassword(title: string, { location, password }: Target): Promise<string> {
  return ask({
    title,
    password: true,
    value: password,
    prompt: l10n.t(
      "The password for {0}, if it has one. It is kept in your keyring.",
      literal(location),
    ),
  });
}
