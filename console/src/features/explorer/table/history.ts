// A table's snapshots and refs. Ids and counts stay text.

import { records } from "@/api/queries";
import type { Cell, Rows } from "@/api/types";

type Run = (sql: string) => Promise<Rows>;

const MOST_SNAPSHOTS = 5000;

export interface Ref {
  name: string;
  type: "BRANCH" | "TAG";
  snapshot: string;
  /** In milliseconds, as is `snapshotAge`. */
  age: Cell;
  snapshotCount: Cell;
  snapshotAge: Cell;
}

/** The columns that come from a snapshot's summary, with their keys there. */
const COUNTS = {
  addedRows: "added-records",
  removedRows: "deleted-records",
  addedFiles: "added-data-files",
  removedFiles: "deleted-data-files",
  positionDeletes: "added-position-deletes",
  equalityDeletes: "added-equality-deletes",
};

export interface Snapshot extends Record<keyof typeof COUNTS, Cell> {
  id: string;
  parent: Cell;
  millis: string;
  operation: Cell;
  refs: Ref[];
  current: boolean;
  /** Whether it is the current one or led to it. */
  inMain: boolean;
}

export async function readRefs(run: Run, table: string): Promise<Ref[]> {
  const rows = await run(
    `SELECT name, type, snapshot_id AS snapshot, max_reference_age_in_ms AS age,
  min_snapshots_to_keep AS snapshotCount, max_snapshot_age_in_ms AS snapshotAge
FROM ${table}.refs ORDER BY name <> 'main', type, name`,
  );
  return records(rows) as unknown as Ref[];
}

/** The newest first. `total` counts those that are left out too. */
export async function readSnapshots(
  run: Run,
  table: string,
): Promise<{ snapshots: Snapshot[]; total: number }> {
  const counts = Object.entries(COUNTS).map(
    ([name, key]) => `try_cast(summary['${key}'] AS BIGINT) AS ${name}`,
  );
  // The refs first, so that each one's snapshot is there.
  const refs = await readRefs(run, table);
  const rows = await run(
    `SELECT snapshot_id AS id, parent_id AS parent, unix_millis(committed_at) AS millis, operation,
  ${counts.join(",\n  ")}, count(*) OVER () AS total
FROM ${table}.snapshots ORDER BY committed_at DESC LIMIT ${MOST_SNAPSHOTS}`,
  );
  const listed = records(rows) as unknown as (Omit<Snapshot, "refs" | "current" | "inMain"> & {
    total: string;
  })[];
  const current = refs.find(({ name }) => name === "main")?.snapshot;
  const parents = new Map(listed.map(({ id, parent }) => [id, parent]));
  const main = new Set<string>();
  for (let id = current; id && !main.has(id); id = parents.get(id) ?? undefined) main.add(id);
  const refsOf = Map.groupBy(refs, ({ snapshot }) => snapshot);
  return {
    snapshots: listed.map((each) => ({
      ...each,
      refs: refsOf.get(each.id) ?? [],
      current: each.id === current,
      inMain: main.has(each.id),
    })),
    total: Number(listed[0]?.total ?? 0),
  };
}
