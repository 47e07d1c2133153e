import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
} from "chart.js";
import type { Cell, ChartSuggestion, ResultColumn } from "../src/protocol";
import { approximate } from "./numbers";

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
);

const SERIES_COLORS = ["blue", "green", "purple", "yellow", "red"];
const MAX_MARKED_POINTS = 60;
const MAX_LABEL_LENGTH = 20;

/** Draws in the theme's present colours, in place of what the canvas held. */
export function drawChart(
  canvas: HTMLCanvasElement,
  suggestion: ChartSuggestion,
  columns: ResultColumn[],
  rows: Cell[][],
): void {
  Chart.getChart(canvas)?.destroy();
  Chart.defaults.color = themed("foreground");
  Chart.defaults.borderColor = themed("panel-border");
  Chart.defaults.font.family = themed("font-family");
  new Chart(canvas, configuration(suggestion, columns, rows));
}

function configuration(
  { kind, x, y }: ChartSuggestion,
  columns: ResultColumn[],
  rows: Cell[][],
): ChartConfiguration {
  const scatter = kind === "scatter";
  const name = (column = 0) => columns[column]?.name ?? "";
  const exact = (row: number, column = 0) => rows[row]?.[column] ?? "NULL";
  const value = (row: Cell[], column: number) => approximate(row[column] ?? "NaN");
  const datasets = y.map((column, series) => {
    const color = themed(`charts-${SERIES_COLORS[series % SERIES_COLORS.length] ?? ""}`);
    return {
      label: name(column),
      data: rows.map((row) =>
        scatter ? { x: value(row, x), y: value(row, column) } : value(row, column),
      ),
      backgroundColor: color,
      borderColor: color,
      maxBarThickness: 48,
      pointRadius: scatter || rows.length <= MAX_MARKED_POINTS ? 3 : 0,
    };
  });
  const grid = { color: themed("panel-border") };
  return {
    type: kind,
    data: {
      labels: scatter ? undefined : rows.map((_, row) => shortened(exact(row, x))),
      datasets,
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: document.documentElement.lang,
      interaction: scatter ? {} : { mode: "index", intersect: false },
      scales: {
        x: { title: { display: scatter, text: name(x) }, grid: { ...grid, display: scatter } },
        y: { title: { display: y.length === 1, text: name(y[0]) }, grid },
      },
      plugins: {
        legend: { display: y.length > 1 },
        tooltip: {
          callbacks: {
            title: ([item]) => (item ? `${name(x)}: ${exact(item.dataIndex, x)}` : ""),
            label: ({ dataIndex, datasetIndex }) =>
              `${name(y[datasetIndex])}: ${exact(dataIndex, y[datasetIndex])}`,
          },
        },
      },
    },
  };
}

function shortened(label: string): string {
  return label.length > MAX_LABEL_LENGTH ? `${label.slice(0, MAX_LABEL_LENGTH - 1)}…` : label;
}

function themed(name: string): string {
  return getComputedStyle(document.body).getPropertyValue(`--vscode-${name}`);
}
