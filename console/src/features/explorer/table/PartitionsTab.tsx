import { Code, Paper, Text } from "@mantine/core";
import { LayoutGrid } from "lucide-react";
import type { ReactNode } from "react";

import type { TableColumn, TableDescription } from "@/api/names";
import type { Rows } from "@/api/types";
import { Empty } from "@/components/Empty";
import { ResultGrid } from "@/features/results/ResultGrid";
import { countOf, formatCount } from "@/lib/format";

import { useAbout } from "../statements";
import { sectionOf } from "./details";
import { withPeriods } from "./periods";
import { Permitted } from "./Permitted";

const MOST_PARTITIONS = 10_000;

interface Partitions extends Rows {
  /** How new files are partitioned. */
  terms: string[];
  total: number;
  /** Whether files were written under more than one spec. */
  mixed: boolean;
}

async function readPartitions(
  run: (sql: string) => Promise<Rows>,
  table: string,
  schema: TableColumn[],
): Promise<Partitions> {
  const terms = sectionOf(await run(`DESCRIBE TABLE ${table}`), "# Partitioning").map(([, term]) => term);
  const shape = await run(`SELECT * FROM ${table}.partitions LIMIT 0`);
  if (shape.columns[0]?.name !== "partition") return { terms, total: 0, mixed: false, columns: [], rows: [] };
  const { columns, rows } = await run(
    `SELECT partition.*, spec_id AS spec, record_count AS rows, file_count AS files,
  total_data_file_size_in_bytes AS bytes, position_delete_file_count + equality_delete_file_count AS delete_files,
  last_updated_at AS last_written, count(*) OVER (), min(spec_id) OVER () <> max(spec_id) OVER ()
FROM ${table}.partitions p ORDER BY p.spec_id DESC, p.partition LIMIT ${MOST_PARTITIONS}`,
  );
  const shown = { columns: columns.slice(0, -2), rows: rows.map((row) => row.slice(0, -2)) };
  const fieldCount = columns.findLastIndex(({ name }) => name === "spec");
  return {
    terms,
    total: Number(rows[0]?.at(-2) ?? 0),
    mixed: rows[0]?.at(-1) === "true",
    ...withPeriods(shown, fieldCount, terms, schema),
  };
}

function PartitionGrid({ terms, total, mixed, columns, rows }: Partitions): ReactNode {
  const spec = terms.length > 0 && (
    <>
      Partitioned by <Code>{terms.join(", ")}</Code>.{" "}
    </>
  );
  if (total === 0) {
    return (
      <Paper withBorder>
        <Empty icon={LayoutGrid} title={spec ? "No partitions yet" : "This table is not partitioned"}>
          {spec}
        </Empty>
      </Paper>
    );
  }
  return (
    <>
      <Text c="dimmed">
        {spec || "New files are not partitioned. "}
        {total > rows.length && `The first ${formatCount(rows.length)} of `}
        {countOf(total, "partition")}.
        {mixed && " The partitioning has changed: a field is NULL where a partition’s spec lacks it."} Times
        are in UTC.
      </Text>
      <Paper withBorder flex={1} mih={0} style={{ overflow: "hidden" }}>
        <ResultGrid label="Partitions" columns={columns} rows={rows} partial={total > rows.length} />
      </Paper>
    </>
  );
}

export function PartitionsTab({ table }: { table: TableDescription }): ReactNode {
  const query = useAbout(table, "partitions", (run, name) => readPartitions(run, name, table.columns));
  return <Permitted query={query}>{(data) => <PartitionGrid {...data} />}</Permitted>;
}
