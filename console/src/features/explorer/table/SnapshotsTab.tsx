import { Badge, Button, Group, Paper, Text } from "@mantine/core";
import { GitBranch, GitCommitVertical, Tag } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Cell } from "@/api/types";
import { Empty } from "@/components/Empty";
import { usePage } from "@/components/paging";
import { countOf, formatCount, formatTime } from "@/lib/format";
import type { TableName } from "@/lib/links";

import { useAbout, worksheetOn } from "../statements";
import { readSnapshots, type Snapshot } from "./history";
import { Permitted } from "./Permitted";
import classes from "./Table.module.css";

function isSome(count: Cell): count is string {
  return count !== null && count !== "0";
}

function difference(added: Cell, removed: Cell, noun: string): ReactNode {
  const counts = [added, removed].filter(isSome);
  return (
    counts.length > 0 && (
      <Text>
        {isSome(added) && <span className={classes.added}>+{formatCount(added)} </span>}
        {isSome(removed) && <span className={classes.removed}>−{formatCount(removed)} </span>}
        {counts.join() === "1" ? noun : `${noun}s`}
      </Text>
    )
  );
}

function SnapshotItem({ table, snapshot }: { table: TableName; snapshot: Snapshot }): ReactNode {
  const { id, operation, current, refs, positionDeletes, equalityDeletes } = snapshot;
  return (
    <li className={classes.snapshot} aria-current={current || undefined}>
      <div>
        <Group gap={6}>
          <Text fw={600} tt="capitalize">
            {operation ?? "Commit"}
          </Text>
          {current && <Badge color="lake">Current</Badge>}
          {refs.map(({ name, type }) => (
            <Badge key={name} leftSection={type === "TAG" ? <Tag size={11} /> : <GitBranch size={11} />}>
              {name}
            </Badge>
          ))}
          {!snapshot.inMain && (
            <Text size="xs" c="dimmed">
              Not in main
            </Text>
          )}
        </Group>
        <Text size="xs" c="dimmed">
          {formatTime(Number(snapshot.millis))} · {id}
        </Text>
      </div>
      <div>
        {difference(snapshot.addedRows, snapshot.removedRows, "row")}
        {isSome(positionDeletes) && <Text size="xs">{formatCount(positionDeletes)} marked as deleted</Text>}
        {isSome(equalityDeletes) && (
          <Text size="xs">{countOf(equalityDeletes, "key")} marked as deleted</Text>
        )}
      </div>
      <div>{difference(snapshot.addedFiles, snapshot.removedFiles, "file")}</div>
      <Button
        component={Link}
        {...worksheetOn(table, id)}
        variant="default"
        size="compact-sm"
        aria-label={`Query as of ${id}`}
      >
        Query as of
      </Button>
    </li>
  );
}

function Timeline({
  table,
  snapshots,
  total,
}: {
  table: TableName;
  snapshots: Snapshot[];
  total: number;
}): ReactNode {
  const { shown, pager } = usePage(snapshots);
  if (total === 0) {
    return (
      <Paper withBorder>
        <Empty icon={GitCommitVertical} title="No snapshots">
          Each write makes one, which you can query later.
        </Empty>
      </Paper>
    );
  }
  return (
    <>
      <Group gap="xs">
        <Text c="dimmed">
          {total > snapshots.length && `The newest ${formatCount(snapshots.length)} of `}
          {countOf(total, "snapshot")}. The counts are of data files, so a file that was rewritten counts
          whole.
        </Text>
        {pager}
      </Group>
      <ol className={classes.timeline} aria-label="Snapshots">
        {shown.map((snapshot) => (
          <SnapshotItem key={snapshot.id} table={table} snapshot={snapshot} />
        ))}
      </ol>
    </>
  );
}

export function SnapshotsTab({ table }: { table: TableName }): ReactNode {
  const query = useAbout(table, "snapshots", readSnapshots);
  return <Permitted query={query}>{(data) => <Timeline table={table} {...data} />}</Permitted>;
}
