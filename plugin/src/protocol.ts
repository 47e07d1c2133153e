/** The server's own requests, as docs/protocol.md describes them. */

interface Position {
  line: number;
  character: number;
}

export interface Place {
  uri: string;
  position: Position;
  /** From a lens. With it the server finds the text again after an edit. */
  anchor?: number;
}

export interface Selection extends Place {
  range?: { start: Position; end: Position };
}

export interface ResultColumn {
  name: string;
  kind: "text" | "number" | "date" | "boolean" | "other";
}

/** Exact text. `null` is SQL NULL. */
export type Cell = string | null;

export interface ChartSuggestion {
  kind: "bar" | "line" | "scatter";
  x: number;
  y: number[];
}

export interface Result {
  sql: string;
  connection: string;
  columns: ResultColumn[];
  rows: Cell[][];
  truncated: boolean;
  seconds: number;
  chart: ChartSuggestion | null;
}

export interface Preview {
  id: string;
  summary: string;
  before: string;
  after: string;
}

export interface Column {
  name: string;
  sql: string;
  type: string;
  description: string;
  nullable: boolean;
  primaryKey: boolean;
  references: string | null;
}

export interface Table {
  name: string;
  sql: string;
  isView: boolean;
  description: string;
  columns: Column[];
}

export interface Connection {
  name: string;
  target: string;
  selected: boolean;
}

export interface Model {
  name: string;
  url: string | null;
  remote: boolean;
}

export interface ModelChoice {
  name?: string;
  url?: string;
  key?: string;
}

export interface Status {
  connection: string | null;
  dialect: string | null;
  problem: string | null;
  index: "missing" | "indexing" | "partial" | "ready";
  schemaVersion: string | null;
  model: Model;
}

/** Each request's parameters and result. */
export interface Requests {
  "workspace/executeCommand": [{ command: string; arguments: unknown[] }, unknown];
  "hoisql/run": [Selection, Result];
  "hoisql/export": [{ sql: string; connection: string; path: string }, { rows: number }];
  "hoisql/preview": [Place & { instruction?: string }, Preview];
  "hoisql/schema": [{ uri?: string }, { connection: string; dialect: string; tables: Table[] }];
  "hoisql/connections": [object, Connection[]];
  "hoisql/addConnection": [{ name: string; target: string; password?: string }, Connection];
  "hoisql/selectConnection": [{ name: string }, Connection];
  "hoisql/sample": [object, { connection: string; text: string }];
  "hoisql/chooseModel": [ModelChoice, Model];
  "hoisql/doctor": [{ uri?: string }, { name: string; ok: boolean; detail: string }[]];
}
