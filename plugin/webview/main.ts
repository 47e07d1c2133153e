import type { Action, Labels, Screen } from "../src/results/messages";
import type { Result } from "../src/protocol";
import { drawChart } from "./chart";
import { Grid } from "./grid";

const FILTER_DELAY_MS = 120;

const editor = acquireVsCodeApi();
const labels = JSON.parse(element("labels").textContent) as Labels;
const locale = document.documentElement.lang;
const filter = element("filter") as HTMLInputElement;
const canvas = element("canvas") as HTMLCanvasElement;

let shown: { result: Result; grid: Grid } | undefined;
let wantsChart = true;
let filterTimer: number | undefined;

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

function post(action: Action): void {
  editor.postMessage(action);
}

function fill(label: string, ...values: string[]): string {
  return label.replace(/\{(\d)\}/g, (_, index) => values[Number(index)] ?? "");
}

function show(screen: Screen): void {
  shown?.grid.destroy();
  shown = undefined;
  element("result").hidden = screen.kind !== "result";
  element("notice").hidden = screen.kind === "result";
  if (screen.kind === "result") {
    showResult(screen.result);
  } else {
    element("notice").className = screen.kind;
    element("notice-text").textContent = screen.text;
    element("cancel").hidden = screen.kind !== "running";
  }
}

function showResult(result: Result): void {
  filter.value = "";
  element("capped").hidden = !result.truncated;
  element("toggle-chart").hidden = !result.chart;
  element("summary").title = result.sql;
  const grid = new Grid(element("grid"), result, {
    nonce: element("script").nonce,
    onRowsChanged: refresh,
    onCopy: (text) => {
      post({ kind: "copy", text });
    },
  });
  shown = { result, grid };
  refresh();
}

/** The summary and the chart follow the grid's filter and order. */
function refresh(): void {
  if (!shown) return;
  const { chart, columns } = shown.result;
  const rows = shown.grid.rows();
  element("summary").textContent = summary(shown.result, rows.length);
  element("toggle-chart").ariaPressed = String(wantsChart);
  element("chart").hidden = !(chart && wantsChart);
  if (!chart || !wantsChart) return;
  const name = (column: number) => columns[column]?.name ?? "";
  canvas.ariaLabel = fill(labels.chartOf, chart.y.map(name).join(", "), name(chart.x));
  drawChart(canvas, chart, columns, rows);
}

function summary({ rows, seconds, connection }: Result, passing: number): string {
  const total = rows.length.toLocaleString(locale);
  const count =
    passing < rows.length
      ? fill(labels.filteredRows, passing.toLocaleString(locale), total)
      : fill(rows.length === 1 ? labels.oneRow : labels.rows, total);
  const time =
    seconds < 1
      ? `${String(Math.ceil(seconds * 1000))} ms`
      : `${seconds.toLocaleString(locale, { maximumFractionDigits: 1 })} s`;
  return [count, time, connection].join(" · ");
}

filter.addEventListener("input", () => {
  clearTimeout(filterTimer);
  filterTimer = setTimeout(() => shown?.grid.filter(filter.value), FILTER_DELAY_MS);
});
element("toggle-chart").addEventListener("click", () => {
  wantsChart = !wantsChart;
  refresh();
});
// Else the editor gets the grid's keys too, and its own Ctrl+A can take the focus away.
element("grid").addEventListener("keydown", (event) => {
  if (event.defaultPrevented) event.stopPropagation();
});
element("copy").addEventListener("click", () => shown?.grid.copyRows());
for (const kind of ["cancel", "export"] as const) {
  element(kind).addEventListener("click", () => {
    post({ kind });
  });
}
// The editor announces a new theme only by rewriting these variables, which a canvas cannot follow.
new MutationObserver(refresh).observe(document.documentElement, { attributeFilter: ["style"] });
window.addEventListener("message", ({ data }: MessageEvent<Screen>) => {
  show(data);
});
post({ kind: "ready" });
