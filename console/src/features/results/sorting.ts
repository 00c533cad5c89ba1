// Orders the server's spelling of values as ORDER BY orders the values.

import type { Cell } from "@/api/types";

import { parseMoment } from "./moments";
import { scaled, scaleOf, type ValueKind } from "./value-kinds";

export type Direction = "ascending" | "descending";

/** Those of one column are of one type. Undefined, as for NaN, is greater than all others. */
export type SortKey = bigint | number | string | undefined;

export function canSort(kind: ValueKind): boolean {
  return kind !== "nested" && kind !== "unordered";
}

/** JavaScript compares UTF-16 units. Moving the surrogates up gives the order of code points. */
function textKey(text: string): string {
  return text.replace(/[\ud800-\uffff]/g, (unit) => {
    const code = unit.charCodeAt(0);
    return String.fromCharCode(code < 0xe000 ? code + 0x2000 : code - 0x800);
  });
}

function momentKey(text: string): SortKey {
  const moment = parseMoment(text);
  return moment && BigInt(moment.seconds - moment.offset) * 10n ** 9n + BigInt(moment.nanoseconds);
}

/** Like INTERVAL '-4 03:02:01.5' DAY TO SECOND. A column's have the same fields, all but the first under 100. */
function intervalKey(text: string): SortKey {
  const [, sign, fields] = /'(-?)(\d+(?:[- :]\d+)*(?:\.\d+)?)'/.exec(text) ?? [];
  const size = fields?.split(/[- :]/).reduce((sum, field) => sum * 100n + scaled(field, 9)!, 0n);
  return sign && size ? -size : size;
}

/** What gives the key of any of `values`. */
export function sortKeys(values: Cell[], kind: ValueKind): (text: string) => SortKey {
  switch (kind) {
    case "exact": {
      const scale = scaleOf(values);
      return (text) => scaled(text, scale);
    }
    case "float":
      return (text) => (Number.isNaN(Number(text)) ? undefined : Number(text));
    case "moment":
      return momentKey;
    case "interval":
      return intervalKey;
    default:
      return textKey;
  }
}

export function compareKeys(a: SortKey, b: SortKey): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Equal rows keep their order, and NULLs come last, in both directions. */
export function sortRows(rows: Cell[][], column: number, kind: ValueKind, direction: Direction): Cell[][] {
  const values = rows.map((row) => row[column] ?? null);
  const keyOf = sortKeys(values, kind);
  const keyed: { key: SortKey; row: Cell[] }[] = [];
  const nulls: Cell[][] = [];
  for (const row of rows) {
    const text = row[column];
    if (text == null) nulls.push(row);
    else keyed.push({ key: keyOf(text), row });
  }
  const sign = direction === "ascending" ? 1 : -1;
  keyed.sort((a, b) => sign * compareKeys(a.key, b.key));
  return keyed.map(({ row }) => row).concat(nulls);
}
