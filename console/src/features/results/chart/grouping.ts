// Which rows make which point of a chart.

import type { Cell } from "@/api/types";

import { NO_COLUMN } from "./settings";

export interface Group {
  x: Cell;
  /** On a continuous axis its value, and else the number of its category. */
  position: number;
  rows: Cell[][];
}

export interface Grouping {
  /** By the value of the series column. */
  series: Map<Cell, Group[]>;
  categories: Cell[];
  /** Whether an x came twice in one series. */
  repeats: boolean;
  /** Counts of rows that are in no group, by the reason. */
  leftOut: { unplaced: number; beyondSeries: number; beyondGroups: number };
}

export interface GroupingRules {
  x: number;
  series: number;
  /** Whether rows with the same x are one group, and not one each. */
  merges: boolean;
  /** Where a value lies on a continuous axis. Without it, the axis has categories. */
  place?: (text: string) => number;
  mostSeries: number;
  mostGroups: number;
}

/** Keeps the order in which things first come. A group has all its rows, however late they are. */
export function groupRows(rows: Cell[][], rules: GroupingRules): Grouping {
  const leftOut = { unplaced: 0, beyondSeries: 0, beyondGroups: 0 };
  const result: Grouping = { series: new Map(), categories: [], repeats: false, leftOut };
  const groupsAt = new Map<Cell, Map<Cell, Group[]>>();
  // The second "a" of one series stands beside the second "a" of another.
  const categoriesOf = new Map<Cell, number[]>();
  const category = (x: Cell, occurrence: number): number =>
    (entry(categoriesOf, x, () => [])[occurrence] ??= result.categories.push(x) - 1);
  let groupCount = 0;

  rows.forEach((row, index) => {
    const x = rules.x === NO_COLUMN ? String(index + 1) : (row[rules.x] ?? null);
    const name = row[rules.series] ?? null;
    const position = rules.place && (x === null ? NaN : rules.place(x));
    const earlier = groupsAt.get(name)?.get(x);
    if (position !== undefined && !Number.isFinite(position)) {
      leftOut.unplaced++;
    } else if (!groupsAt.has(name) && groupsAt.size >= rules.mostSeries) {
      leftOut.beyondSeries++;
    } else if (earlier && rules.merges) {
      result.repeats = true;
      earlier[0]!.rows.push(row);
    } else if (groupCount >= rules.mostGroups) {
      leftOut.beyondGroups++;
    } else {
      groupCount++;
      if (earlier) result.repeats = true;
      const group = { x, position: position ?? category(x, earlier?.length ?? 0), rows: [row] };
      const byX = entry(groupsAt, name, () => new Map<Cell, Group[]>());
      entry(byX, x, () => []).push(group);
      entry(result.series, name, () => []).push(group);
    }
  });
  return result;
}

function entry<Value>(map: Map<Cell, Value>, key: Cell, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}
