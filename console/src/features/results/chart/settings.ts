// What a chart shows, and how that is kept in a short string.

import type { Rows } from "@/api/types";

import { isNumeric, kindOf, type ValueKind } from "../value-kinds";

export const CHART_KINDS = ["bar", "line", "area", "scatter", "pie"] as const;
export type ChartKind = (typeof CHART_KINDS)[number];

/** What to do with rows that have the same x. */
export const COMBINATIONS = ["none", "sum", "average", "minimum", "maximum"] as const;
export type Combination = (typeof COMBINATIONS)[number];

/** As many as there are colours that can be told apart. */
export const MOST_SERIES = 10;

/** As x, the row's number. As the series, none. */
export const NO_COLUMN = -1;

/** Columns are given by position. */
export interface Settings {
  kind: ChartKind;
  x: number;
  y: number[];
  series: number;
  combine: Combination;
}

/** Anyone who may edit a worksheet may have stored anything, so each field is checked when it is used. */
export type View = Partial<Record<keyof Settings | "chart", unknown>>;

export function parseView(text: string | undefined): View {
  try {
    return { ...(JSON.parse(text ?? "") as View) };
  } catch {
    return {};
  }
}

/** A short hash of each name, which finds the column again after the statement has been edited. */
function columnIds({ columns }: Rows): string[] {
  const seen = new Map<string, number>();
  return columns.map(({ name }) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    let hash = 0x811c9dc5;
    for (const char of `${seen.get(name)}:${name}`) hash = Math.imul(hash ^ char.codePointAt(0)!, 0x1000193);
    return (hash >>> 0).toString(36);
  });
}

function defaults({ columns, rows }: Rows): Settings {
  const where = (wanted: (kind: ValueKind) => boolean): number[] =>
    columns.flatMap(({ type }, index) => (wanted(kindOf(type)) ? [index] : []));
  const numbers = where(isNumeric);
  const [moment] = where((kind) => kind === "moment");
  const [text] = where((kind) => kind === "text");
  const x = moment ?? text ?? (numbers.length > 1 ? numbers[0]! : NO_COLUMN);

  const others = numbers.filter((index) => index !== x);
  const measures = others.filter((index) => !/(^|_)id$|key$/i.test(columns[index]!.name));
  const y = (measures.length > 0 ? measures : others).slice(0, 1);

  const sample = rows.slice(0, 1000);
  const distinct = (column: number): number => new Set(sample.map((row) => row[column])).size;
  const splits = (column: number): boolean => column !== x && distinct(column) <= MOST_SERIES;
  const repeats = x !== NO_COLUMN && distinct(x) < sample.length;
  const series = (repeats ? where((kind) => kind === "text").find(splits) : undefined) ?? NO_COLUMN;

  let kind: ChartKind = "line";
  if (x === text) kind = "bar";
  else if (numbers.includes(x) && (repeats || kindOf(columns[x]!.type) === "float")) kind = "scatter";
  return { kind, x, y, series, combine: "none" };
}

/** What the view lacks, or names but the result does not have, is chosen by the columns' types. */
export function settingsOf(view: View, result: Rows): Settings {
  const ids: unknown[] = columnIds(result);
  const usual = defaults(result);
  const column = (id: unknown): number | undefined =>
    id === null ? NO_COLUMN : ids.includes(id) ? ids.indexOf(id) : undefined;
  const wanted: unknown[] | undefined = Array.isArray(view.y) ? view.y : undefined;
  const y = [...new Set(wanted?.map((id) => ids.indexOf(id)))]
    .filter((index) => index >= 0 && isNumeric(kindOf(result.columns[index]!.type)))
    .slice(0, MOST_SERIES);
  return {
    kind: CHART_KINDS.find((kind) => kind === view.kind) ?? usual.kind,
    x: column(view.x) ?? usual.x,
    y: y.length > 0 || wanted?.length === 0 ? y : usual.y,
    series: column(view.series) ?? usual.series,
    combine: COMBINATIONS.find((combine) => combine === view.combine) ?? usual.combine,
  };
}

export function viewOf({ kind, x, y, series, combine }: Settings, result: Rows): View {
  const ids = columnIds(result);
  const id = (column: number): string | null => ids[column] ?? null;
  return { chart: true, kind, x: id(x), y: y.map(id), series: id(series), combine };
}
