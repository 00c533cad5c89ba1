// From rows to the points of a chart. Whatever is left out or merged on the way gets a notice.

import type { Cell, Rows } from "@/api/types";
import { countOf, formatCount } from "@/lib/format";

import { isNumeric, kindOf, type ValueKind } from "../value-kinds";
import { combine } from "./combine";
import { type Grouping, groupRows } from "./grouping";
import { type ChartKind, MOST_SERIES, NO_COLUMN, type Settings } from "./settings";
import { timeOf } from "./time-axis";

export type Axis = "category" | "number" | "time";

export interface Point {
  /** A value, or the number of a category. */
  x: number;
  /** Null leaves a gap. */
  y: number | null;
  /** The exact values. */
  xText: Cell;
  yText: Cell;
}

export interface Series {
  name: string;
  points: Point[];
}

export interface Plot {
  kind: ChartKind;
  axis: Axis;
  xName: string;
  yName: string;
  categories: string[];
  series: Series[];
  notices: string[];
}

const MOST_POINTS: Record<ChartKind, number> = {
  bar: 500,
  line: 10_000,
  area: 10_000,
  scatter: 10_000,
  pie: Infinity,
};

/** Quotes tell a text from NULL, and show that an empty one is there. */
export function labelOf(value: Cell): string {
  if (value === null) return "NULL";
  const text = value.length > 200 ? `${value.slice(0, 200)}…` : value;
  return text === "NULL" || text.trim() === "" ? `'${text}'` : text;
}

/** Without what the kind of chart has no use for. */
export function effective(settings: Settings): Settings {
  if (settings.kind === "pie") return { ...settings, y: settings.y.slice(0, 1), series: NO_COLUMN };
  return settings.kind === "scatter" ? { ...settings, combine: "none" } : settings;
}

function axisOf({ columns }: Rows, { kind, x }: Settings): Axis {
  if (kind === "bar" || kind === "pie") return "category";
  const values = x === NO_COLUMN ? "exact" : kindOf(columns[x]!.type);
  return isNumeric(values) ? "number" : values === "moment" ? "time" : "category";
}

function groupingNotices(
  { leftOut, repeats, series }: Grouping,
  settings: Settings,
  xName: string,
): string[] {
  const without = (rows: number): string => `${countOf(rows, "row")} left out`;
  const marks = settings.kind === "bar" ? "bars" : "points";
  const notices = [
    leftOut.unplaced > 0 && `${without(leftOut.unplaced)}: ${xName} is NULL, or has no place on the axis.`,
    leftOut.beyondSeries > 0 &&
      `${without(leftOut.beyondSeries)}: only the first ${series.size * settings.y.length} series are drawn.`,
    leftOut.beyondGroups > 0 &&
      `${without(leftOut.beyondGroups)}: a chart has at most ${formatCount(MOST_POINTS[settings.kind])} ${marks}.`,
    repeats &&
      settings.combine === "none" &&
      settings.kind !== "scatter" &&
      `Values of ${xName} repeat, and each row is drawn by itself.`,
  ];
  return notices.filter((notice) => notice !== false);
}

/** Largest first. The smallest share a slice, so that the whole is still the whole. */
function slices(points: Point[], kind: ValueKind, notices: string[]): Point[] {
  const negative = points.filter(({ y }) => y !== null && y < 0).length;
  if (negative > 0) notices.push(`${countOf(negative, "negative value")} left out: a pie cannot show them.`);
  const kept = points.filter(({ y }) => y !== null && y >= 0).sort((a, b) => b.y! - a.y!);
  if (kept.length > MOST_SERIES) {
    const rest = kept.splice(MOST_SERIES - 1).map(({ yText }) => yText!);
    const yText = combine(rest, kind, "sum");
    kept.push({ x: 0, y: Number(yText), xText: `${formatCount(rest.length)} others`, yText });
    notices.push(`The ${formatCount(rest.length)} smallest slices are added up into one.`);
  }
  return kept.map((point, x) => ({ ...point, x }));
}

/** `chosen` must have a y. */
export function plotOf(result: Rows, chosen: Settings): Plot {
  const settings = effective(chosen);
  const { kind, y } = settings;
  const axis = axisOf(result, settings);
  const xName = result.columns[settings.x]?.name ?? "row";
  const grouping = groupRows(result.rows, {
    x: settings.x,
    series: settings.series,
    merges: settings.combine !== "none",
    place: { category: undefined, number: Number, time: timeOf }[axis],
    mostSeries: Math.floor(MOST_SERIES / y.length),
    mostGroups: Math.floor(MOST_POINTS[kind] / y.length),
  });
  const measure = (column: number): string =>
    (settings.combine === "none" ? "" : `${settings.combine} of `) + result.columns[column]!.name;

  let missing = 0;
  const series = [...grouping.series].flatMap(([value, groups]) =>
    y.map((column): Series => {
      const values = kindOf(result.columns[column]!.type);
      const points = groups.map(({ x, position, rows }): Point => {
        const numbers = rows
          .map((row) => row[column] ?? "NaN")
          .filter((text) => Number.isFinite(Number(text)));
        missing += rows.length - numbers.length;
        const yText = numbers.length > 0 ? combine(numbers, values, settings.combine) : null;
        const isDrawn = yText !== null && Number.isFinite(Number(yText));
        if (yText !== null && !isDrawn) missing++;
        return { x: position, y: isDrawn ? Number(yText) : null, xText: x, yText };
      });
      const names = settings.series === NO_COLUMN ? [] : [labelOf(value)];
      if (names.length === 0 || y.length > 1) names.push(measure(column));
      return { name: names.join(" · "), points: points.sort((a, b) => a.x - b.x) };
    }),
  );

  const notices = groupingNotices(grouping, settings, xName);
  if (missing > 0) notices.push(`${countOf(missing, "value")} left out: NULL, NaN or infinite.`);
  let categories = grouping.categories;
  if (kind === "pie" && series[0]) {
    series[0].points = slices(series[0].points, kindOf(result.columns[y[0]!]!.type), notices);
    categories = series[0].points.map(({ xText }) => xText);
  }
  return {
    kind,
    axis,
    xName,
    yName: y.map(measure).join(", "),
    categories: categories.map(labelOf),
    series,
    notices,
  };
}
