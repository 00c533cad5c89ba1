import { expect, test } from "@playwright/test";

import { parseView, settingsOf, viewOf } from "../src/features/results/chart/settings.ts";
import { timeOf, timeTicks } from "../src/features/results/chart/time-axis.ts";

test("settings find their columns again by name, and survive any stored text", () => {
  const result = (...names) => ({ columns: names.map((name) => ({ name, type: "int" })), rows: [] });
  const settings = { kind: "area", x: 2, y: [1, 0], series: -1, combine: "sum" };
  const view = parseView(JSON.stringify(viewOf(settings, result("a", "a", "b"))));
  expect(settingsOf(view, result("b", "new", "a", "a"))).toEqual({ ...settings, x: 0, y: [3, 2] });
  expect(settingsOf(view, result("c", "d"))).toEqual({ ...settings, x: 0, y: [1] });
  for (const text of [undefined, "", "null", "[", '"text"', '{"kind":"radar","x":{},"y":[7],"combine":1}']) {
    expect(settingsOf(parseView(text), result("a", "b"))).toEqual({
      kind: "line",
      x: 0,
      y: [1],
      series: -1,
      combine: "none",
    });
  }
});

test("a time axis has round ticks", () => {
  const labels = (from, to) => [...timeTicks(timeOf(from), timeOf(to), 4).values()];
  expect(labels("2024-01-15", "2024-04-20")).toEqual(["2024-02", "2024-03", "2024-04"]);
  expect(labels("2024-01-31 22:30:00", "2024-02-01 00:10:00")).toEqual([
    "2024-01-31 22:30",
    "2024-01-31 23:00",
    "2024-01-31 23:30",
    "2024-02-01 00:00",
  ]);
  expect(labels("-0044-03-15", "0101-01-01")).toEqual(["0000", "0050", "0100"]);
});
