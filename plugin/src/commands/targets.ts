/** Where a database is, as the server takes it: a path or a URL, with its password kept apart. */

import path from "node:path";

export interface Target {
  name: string;
  location: string;
  password?: string;
}

/** An entry of the `sqltools.connections` setting. */
export interface SqlToolsConnection {
  name?: string;
  driver?: string;
  server?: string;
  port?: number;
  database?: string;
  databaseFilePath?: string;
  catalog?: string;
  username?: string;
  password?: string;
  connectString?: string;
}

export const ENGINES = [
  { label: "PostgreSQL", scheme: "postgresql", port: 5432 },
  { label: "MySQL", scheme: "mysql", port: 3306 },
  { label: "MariaDB", scheme: "mariadb", port: 3306 },
  { label: "Trino", scheme: "trino", port: 8080 },
];

// People paste passwords that hold an @ or a slash, so the last @ ends one. `:5432/db?` is a port.
const WITH_PASSWORD = /^([^:]+:\/\/[^:/]*):(?!\d+\/[^@]*\?)(.*)(@[^@]*)$/;

export function isUrl(location: string): boolean {
  return /^[a-z][\w+]+:\/\//i.test(location);
}

export function serverUrl(scheme: string, user: string, address: string, database: string): string {
  const login = user && `${encodeURIComponent(user)}@`;
  return `${scheme}://${login}${address}/${database}`;
}

export function fromFile(file: string): Target {
  return { name: connectionName(path.parse(file).name), location: file };
}

export function fromUrl(url: string): Target {
  const [, start, password, rest] = WITH_PASSWORD.exec(url) ?? [];
  const location = start && rest ? start + rest : url;
  const database = /([^/?]*)(?:\?.*)?$/.exec(location)?.[1] ?? "";
  return { name: connectionName(database), location, password: password && decoded(password) };
}

/** Undefined for a database that HoiSQL cannot read. */
export function fromSqlTools(entry: SqlToolsConnection, workspace: string): Target | undefined {
  const driver = entry.driver ?? "";
  const name = connectionName(entry.name ?? "");
  const file = entry.databaseFilePath ?? entry.database;
  if (/sqlite|duckdb/i.test(driver) && file) {
    const relative = file.replace(/^\$\{workspaceFolder[^}]*\}[\\/]/, "");
    return { name, location: path.resolve(workspace, relative) };
  }
  const engine = ENGINES.find(({ scheme }) => driver.toLowerCase().includes(scheme));
  if (!engine) return undefined;
  if (entry.connectString) return { ...fromUrl(entry.connectString), name };
  const address = `${entry.server ?? "localhost"}:${String(entry.port ?? engine.port)}`;
  const database = entry.catalog ?? entry.database ?? "";
  const location = serverUrl(engine.scheme, entry.username ?? "", address, database);
  return { name, location, password: entry.password };
}

/** A name that is easy to write after `-- @db`. */
function connectionName(text: string): string {
  return text
    .normalize()
    .replace(/[^\p{L}\p{N}_-]+/gu, "-")
    .replace(/^-|-$/g, "");
}

function decoded(password: string): string {
  try {
    return decodeURIComponent(password);
  } catch {
    return password; // A bare % is part of the password.
  }
}
