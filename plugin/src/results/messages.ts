/** What the extension and the results webview say to each other. */

import type { Result } from "../protocol";

export type Screen =
  { kind: "idle" | "running" | "failed"; text: string } | { kind: "result"; result: Result };

export type Action = { kind: "ready" | "cancel" | "export" } | { kind: "copy"; text: string };

/** The webview's own text, already in the editor's language. `{0}` and `{1}` are filled in there. */
export interface Labels {
  oneRow: string;
  rows: string;
  filteredRows: string;
  chartOf: string;
}
