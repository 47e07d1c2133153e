import type { Cell } from "../src/protocol";

/** Lets `da nang` find `Đà Nẵng` in the filters. */
export function fold(text: string): string {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
}

/** Rows as a spreadsheet takes them from the clipboard. */
export function tabSeparated(rows: Cell[][]): string {
  return rows.map((row) => row.map(field).join("\t")).join("\n");
}

function field(cell: Cell): string {
  if (cell === null) return "";
  // A spreadsheet would run such text as a formula.
  const text = /^\s*[=+\-@]/.test(cell) && Number.isNaN(Number(cell)) ? `'${cell}` : cell;
  return /[\t\r\n"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
