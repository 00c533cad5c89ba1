import type { ReactNode } from "react";

import type { Query } from "@/api/types";
import { durationOf } from "@/features/results/query-times";
import { countOf, formatBytes, formatCount, formatDuration, formatTime } from "@/lib/format";

import classes from "./History.module.css";
import { DIALECTS, sourceOf } from "./labels";
import { StateLabel } from "./StateLabel";

function files(count: number, bytes: number): string {
  return `${countOf(count, "file")}, ${formatBytes(bytes)}`;
}

export function QueryFacts({ query }: { query: Query }): ReactNode {
  const { submitted, started, finished, scanned, affectedRows, rowCount } = query;
  const rows = affectedRows ?? (query.columns.length > 0 ? rowCount : null);
  const facts: [string, ReactNode][] = [
    ["State", <StateLabel state={query.state} />],
    ["User", query.user],
    ["Sent through", sourceOf(query)],
    ["Dialect", DIALECTS[query.dialect]],
    ["Submitted", formatTime(submitted)],
    ["Finished", finished && formatTime(finished)],
    ["Duration", finished && formatDuration(durationOf(query))],
    ["In the queue", started && formatDuration(Math.max(Date.parse(started) - Date.parse(submitted), 0))],
    [affectedRows === null ? "Rows" : "Rows affected", rows !== null && formatCount(rows)],
    ["Read", scanned && files(scanned.filesRead, scanned.bytesRead)],
    ["Skipped", scanned && files(scanned.filesSkipped, scanned.bytesSkipped)],
    ["Id", query.id],
  ];
  return (
    <dl className={classes.facts}>
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd title={typeof value === "string" ? value : undefined}>{value || "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
