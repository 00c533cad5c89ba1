import { Switch } from "@mantine/core";
import { ChartColumn } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";

import type { Rows } from "@/api/types";
import { Empty } from "@/components/Empty";
import { countOf } from "@/lib/format";

import { Notice } from "../Notice";
import { ResultGrid } from "../ResultGrid";
import { isNumeric, kindOf } from "../value-kinds";
import classes from "./Chart.module.css";
import { ChartCanvas } from "./ChartCanvas";
import { ChartControls } from "./ChartControls";
import { effective, type Plot, plotOf } from "./plot";
import { type Settings, settingsOf, type View, viewOf } from "./settings";

interface ResultChartProps {
  result: Rows;
  /** Whether the rows are only the first of more. */
  partial: boolean;
  view: View;
  onChange: (view: View) => void;
}

/** The points as a table: what the drawing and its tooltips say, for those who use neither. */
function pointsOf(plot: Plot, { columns }: Rows, settings: Settings): Rows {
  const { x, y, combine } = effective(settings);
  const isExact = combine !== "average" && y.every((column) => kindOf(columns[column]!.type) === "exact");
  return {
    columns: [
      { name: plot.xName, type: plot.kind === "pie" ? "string" : (columns[x]?.type ?? "int") },
      { name: "series", type: "string" },
      { name: "value", type: isExact ? "decimal" : "double" },
    ],
    rows: plot.series.flatMap(({ name, points }) => points.map(({ xText, yText }) => [xText, name, yText])),
  };
}

function describe(plot: Plot, source: string): string {
  const points = plot.series.flatMap((series) => series.points).filter(({ y }) => y !== null).length;
  const size = `${countOf(points, "value")} in ${countOf(plot.series.length, "series", "series")}`;
  return `${plot.kind} chart of ${plot.yName} by ${plot.xName}: ${size}, from ${source}`;
}

export default function ResultChart({ result, partial, view, onChange }: ResultChartProps): ReactNode {
  const [asTable, setAsTable] = useState(false);
  const settings = useMemo(() => settingsOf(view, result), [view, result]);
  const plot = useMemo(
    () => (settings.y.length > 0 ? plotOf(result, settings) : undefined),
    [result, settings],
  );
  const points = useMemo(
    () => (plot && asTable ? pointsOf(plot, result, settings) : undefined),
    [plot, asTable, result, settings],
  );

  if (result.rows.length === 0) return <Empty icon={ChartColumn} title="There are no rows to draw" />;
  if (!result.columns.some(({ type }) => isNumeric(kindOf(type)))) {
    return (
      <Empty icon={ChartColumn} title="A chart needs a column of numbers">
        Add one to the statement, such as count(*) with GROUP BY.
      </Empty>
    );
  }
  const source = `${partial ? "only the first " : ""}${countOf(result.rows.length, "row")}`;
  return (
    <div className={classes.chart}>
      <div className={classes.controls} role="group" aria-label="Chart settings">
        <ChartControls
          columns={result.columns}
          settings={settings}
          onChange={(next) => onChange(viewOf(next, result))}
        />
        <Switch
          label="Show as a table"
          size="xs"
          mt={4}
          checked={asTable}
          onChange={(event) => setAsTable(event.currentTarget.checked)}
        />
      </div>
      <div className={classes.figure}>
        {plot && plot.notices.length > 0 && <Notice>{plot.notices.join(" ")}</Notice>}
        {!plot && <Empty icon={ChartColumn} title="Choose a column of numbers to draw" />}
        {points && <ResultGrid label="Values of the chart" {...points} />}
        {plot && !points && <ChartCanvas plot={plot} label={describe(plot, source)} />}
      </div>
    </div>
  );
}
