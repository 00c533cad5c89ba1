import { Anchor } from "@mantine/core";
import { CircleStop } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";

import { hasEnded } from "@/api/queries";
import type { Query } from "@/api/types";
import { type DataColumn, DataTable } from "@/components/DataTable";
import { IconButton } from "@/components/IconButton";
import { durationOf } from "@/features/results/query-times";
import { countOf, formatBytes, formatCount, formatDuration, formatTime } from "@/lib/format";
import { queryLink } from "@/lib/links";

import { useStop } from "./history-api";
import classes from "./History.module.css";
import { sourceOf } from "./labels";
import { StateLabel } from "./StateLabel";

function twoLines(first: ReactNode, second: ReactNode): ReactNode {
  return (
    <>
      <div className={classes.first}>{first}</div>
      <div className={classes.second}>{second}</div>
    </>
  );
}

function rows({ affectedRows, rowCount, columns }: Query): ReactNode {
  if (affectedRows !== null) return twoLines(formatCount(affectedRows), "affected");
  return rowCount !== null && columns.length > 0 && formatCount(rowCount);
}

function files(count: number, bytes: number): ReactNode {
  return twoLines(formatBytes(bytes), countOf(count, "file"));
}

export function HistoryTable({
  queries,
  now,
  empty,
}: {
  queries: Query[];
  now: number;
  empty: ReactNode;
}): ReactNode {
  const { search } = useLocation();
  const stop = useStop();
  const statement = (query: Query): ReactNode =>
    twoLines(
      <Anchor component={Link} to={queryLink(query.id) + search} className={classes.statement}>
        {query.sql.trim().slice(0, 1000).replace(/\s+/g, " ").slice(0, 240) || "(empty)"}
      </Anchor>,
      [query.user, sourceOf(query)].filter(Boolean).join(" · "),
    );
  const columns: DataColumn<Query>[] = [
    { title: "State", width: 118, cell: ({ state }) => <StateLabel state={state} /> },
    { title: "Statement", cell: statement },
    {
      title: "Submitted",
      width: 100,
      cell: ({ submitted }) => twoLines(formatTime(submitted).slice(11), formatTime(submitted).slice(0, 10)),
    },
    { title: "Duration", width: 100, right: true, cell: (query) => formatDuration(durationOf(query, now)) },
    { title: "Rows", width: 112, right: true, cell: rows },
    { title: "Read", width: 96, right: true, cell: ({ scanned: s }) => s && files(s.filesRead, s.bytesRead) },
    {
      title: "Skipped",
      width: 96,
      right: true,
      cell: ({ scanned: s }) => s && files(s.filesSkipped, s.bytesSkipped),
    },
    {
      title: "Actions",
      untitled: true,
      width: 52,
      right: true,
      cell: (query) =>
        !hasEnded(query) && <IconButton icon={CircleStop} label="Stop" onClick={() => stop(query)} />,
    },
  ];
  return <DataTable label="Queries" columns={columns} rows={queries} rowKey={({ id }) => id} empty={empty} />;
}
