import { Anchor } from "@mantine/core";
import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { countOf, formatDuration } from "@/lib/format";
import type { TableName } from "@/lib/links";
import { quoteString } from "@/lib/sql-text";

import { PagedTable } from "../PagedTable";
import { useAbout, worksheetOn } from "../statements";
import { readRefs, type Ref } from "./history";
import { Permitted } from "./Permitted";

const DAY_MS = 86_400_000;

function age(millis: string): string {
  const days = Number(millis) / DAY_MS;
  return Number.isInteger(days) ? countOf(days, "day") : formatDuration(Number(millis));
}

function retention(ref: Ref): string {
  const limits = [
    ref.age && `Kept for ${age(ref.age)}`,
    ref.snapshotCount && `At least ${countOf(ref.snapshotCount, "snapshot")}`,
    ref.snapshotAge && `Snapshots of ${age(ref.snapshotAge)}`,
  ];
  return limits.filter(Boolean).join(" · ") || "Default";
}

export function RefsTab({ table }: { table: TableName }): ReactNode {
  const query = useAbout(table, "refs", readRefs);
  const link = ({ name }: Ref): ReactNode => (
    <Anchor component={Link} {...worksheetOn(table, quoteString(name))} aria-label={`Query ${name}`}>
      Query
    </Anchor>
  );
  const columns: DataColumn<Ref>[] = [
    { title: "Name", cell: ({ name }) => name },
    { title: "Kind", width: 80, cell: ({ type }) => (type === "TAG" ? "Tag" : "Branch") },
    { title: "Snapshot", width: 196, cell: ({ snapshot }) => snapshot },
    { title: "Retention", cell: retention },
    { title: "Query", width: 70, right: true, untitled: true, cell: link },
  ];
  const empty = (
    <Empty icon={GitBranch} title="No branches or tags">
      The first write makes the branch main.
    </Empty>
  );
  return (
    <Permitted query={query}>
      {(refs) => (
        <PagedTable
          label="Branches and tags"
          columns={columns}
          rows={refs}
          nameOf={({ name }) => name}
          empty={empty}
        />
      )}
    </Permitted>
  );
}
