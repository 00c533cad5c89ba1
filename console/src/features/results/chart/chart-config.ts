// A plot, as Chart.js is told about it.

import type { ChartConfiguration, ChartOptions, Scale, ScaleOptions } from "chart.js";

import { PALETTE, type Scheme } from "./palette";
import { labelOf, type Plot, type Point } from "./plot";
import { timeTicks } from "./time-axis";

/** A canvas knows no CSS variables. */
export interface Look {
  scheme: Scheme;
  text: string;
  lines: string;
  background: string;
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

function tooltips(plot: Plot): ChartOptions {
  const at = (item: { datasetIndex: number; dataIndex: number }): Point =>
    plot.series[item.datasetIndex]!.points[item.dataIndex]!;
  return {
    plugins: {
      tooltip: {
        padding: 8,
        boxPadding: 4,
        backgroundColor: "#1f2630",
        borderColor: "#414a56",
        borderWidth: 1,
        callbacks: {
          title: ([item]) => (item ? shortened(labelOf(at(item).xText), 80) : ""),
          label: (item) => `${shortened(plot.series[item.datasetIndex]!.name, 40)}: ${at(item).yText}`,
        },
      },
    },
  };
}

function xScale(plot: Plot, look: Look): ScaleOptions<"linear" | "category"> {
  const common = {
    title: { display: true, text: shortened(plot.xName, 80), color: look.text },
    grid: { drawOnChartArea: plot.kind === "scatter", color: look.lines },
    border: { color: look.lines },
  };
  const ticks = { color: look.text, autoSkipPadding: 12 };
  if (plot.axis === "category") {
    const callback = (index: string | number): string => shortened(plot.categories[Number(index)] ?? "", 20);
    return { ...common, type: "category", offset: true, ticks: { ...ticks, maxRotation: 45, callback } };
  }
  const bounds = plot.kind === "scatter" && plot.axis === "number" ? "ticks" : "data";
  if (plot.axis === "number") {
    // Years and ids read better without commas.
    return {
      ...common,
      type: "linear",
      bounds,
      ticks: { ...ticks, maxRotation: 0, format: { useGrouping: false } },
    };
  }
  let labels = new Map<number, string>();
  return {
    ...common,
    type: "linear",
    bounds,
    afterBuildTicks: (scale: Scale) => {
      labels = timeTicks(scale.min, scale.max, Math.max(scale.chart.width / 110, 2));
      scale.ticks = [...labels.keys()].map((value) => ({ value }));
    },
    // A single time has no span to divide.
    afterDataLimits: (scale: Scale) => {
      if (scale.min === scale.max) [scale.min, scale.max] = [scale.min - 864e5, scale.max + 864e5];
    },
    ticks: { ...ticks, maxRotation: 0, callback: (value: string | number) => labels.get(Number(value)) },
  };
}

export function chartConfig(plot: Plot, look: Look): ChartConfiguration {
  const colors = PALETTE[look.scheme];
  const options: ChartOptions = {
    ...tooltips(plot),
    animation: false,
    maintainAspectRatio: false,
    locale: "en",
  };
  if (plot.kind === "pie") {
    const datasets = plot.series.map(({ points }) => ({
      data: points.map(({ y }) => y),
      backgroundColor: colors,
      borderColor: look.background,
      hoverBorderColor: look.background,
    }));
    return {
      type: "pie",
      data: { labels: plot.categories, datasets },
      options: { ...options, layout: { padding: 12 } },
    };
  }

  const isLine = plot.kind === "line" || plot.kind === "area";
  const datasets = plot.series.map(({ points }, index) => {
    const color = colors[index]!;
    const isAlone = (at: number): boolean => points[at - 1]?.y == null && points[at + 1]?.y == null;
    return {
      data: points.map(({ x, y }) => ({ x, y: y ?? NaN })),
      borderColor: color,
      backgroundColor: color + { bar: "", line: "", area: "2e", scatter: "b0", pie: "" }[plot.kind],
      borderWidth: isLine ? 1.75 : 0,
      borderRadius: 2,
      maxBarThickness: 64,
      fill: plot.kind === "area" && "origin",
      pointBackgroundColor: isLine ? color : undefined,
      // In a dense line, only a point that no stroke reaches needs a dot.
      pointRadius: points.map((_, at) => (!isLine ? 3 : points.length <= 40 || isAlone(at) ? 2.5 : 0)),
    };
  });
  const overlaps = plot.kind === "area" && plot.series.length > 1;
  const y: ScaleOptions<"linear"> = {
    beginAtZero: plot.kind === "bar" || plot.kind === "area",
    title: {
      display: true,
      text: shortened(plot.yName, 40) + (overlaps ? ", not stacked" : ""),
      color: look.text,
    },
    grid: { color: look.lines, drawTicks: false },
    border: { display: false },
    ticks: { color: look.text, padding: 8, maxTicksLimit: 7 },
  };
  return {
    type: plot.kind === "area" ? "line" : plot.kind,
    // Categories go by their numbers, since their names may repeat.
    data: { labels: plot.categories.map((_, index) => String(index)), datasets },
    options: {
      ...options,
      parsing: false,
      interaction: { mode: "nearest", intersect: false, axis: plot.kind === "bar" ? "x" : "xy" },
      scales: { x: xScale(plot, look), y },
    },
  };
}
