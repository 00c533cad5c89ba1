import type { Cell, Column } from "@/api/types";

import { isNumeric, kindOf } from "../value-kinds";

const FORMULA = /^[\s\p{C}]*[=+\-@\t\r＝＋－＠]/u;
const NUMBER = /^-?[\d.]+(E-?\d+)?$/;

function field(value: Cell, numeric: boolean): string {
  if (value === null) return "";
  const text = FORMULA.test(value) && !(numeric && NUMBER.test(value)) ? `'${value}` : value;
  return /^$|^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * For a spreadsheet. As in a CSV download, NULL is an empty field, the empty string is "", and what would
 * run as a formula has an apostrophe before it.
 */
export function toTsv(columns: Column[], rows: Cell[][], withNames: boolean): string {
  const numeric = columns.map(({ type }) => isNumeric(kindOf(type)));
  const lines = rows.map((row) => row.map((value, index) => field(value, numeric[index]!)).join("\t"));
  if (withNames) lines.unshift(columns.map(({ name }) => field(name, false)).join("\t"));
  return lines.join("\n");
}
