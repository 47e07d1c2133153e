import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { l10n } from "vscode";
import type { Labels } from "./messages";

/** The webview's HTML. It holds only our own text: results arrive later, as messages. */
export function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomBytes(16).toString("hex");
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    "img-src data:", // The grid's icons.
  ].join("; ");
  const labels: Labels = {
    oneRow: l10n.t("1 row"),
    rows: l10n.t("{0} rows"),
    filteredRows: l10n.t("{0} of {1} rows"),
    chartOf: l10n.t("Chart of {0} by {1}"),
  };
  const filter = l10n.t("Filter rows");
  return `<!doctype html>
<html lang="${vscode.env.language}">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <link rel="stylesheet" href="${asset("results.css")}">
</head>
<body>
  <div id="notice" hidden>
    <span id="notice-text" role="status"></span>
    <button id="cancel">${l10n.t("Cancel")}</button>
  </div>
  <main id="result" hidden>
    <header>
      <input id="filter" type="search" placeholder="${filter}" aria-label="${filter}">
      <span id="summary" role="status"></span>
      <span id="capped">${l10n.t("Capped: export to get every row")}</span>
      <span class="spacer"></span>
      <button id="toggle-chart">${l10n.t("Chart")}</button>
      <button id="copy" title="${l10n.t("Copy the selected rows, or all that are shown")}">${l10n.t("Copy")}</button>
      <button id="export" title="${l10n.t("Save the whole result, unfiltered, to a file")}">${l10n.t("Export…")}</button>
    </header>
    <div id="panes">
      <div id="grid"></div>
      <div id="chart"><canvas id="canvas" role="img"></canvas></div>
    </div>
  </main>
  <script id="labels" type="application/json">${JSON.stringify(labels)}</script>
  <script id="script" nonce="${nonce}" src="${asset("results.js")}"></script>
</body>
</html>`;
}
