import { Paper, SimpleGrid, Text } from "@mantine/core";
import { File } from "lucide-react";
import type { ReactNode } from "react";

import type { Rows } from "@/api/types";
import { type DataColumn, DataTable } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { formatBytes, formatCount } from "@/lib/format";
import type { TableName } from "@/lib/links";

import { useAbout } from "../statements";
import { Permitted } from "./Permitted";
import classes from "./Table.module.css";

const MB = 1024 * 1024;
const RANGES = [
  { label: "Under 64 KB", below: MB / 16 },
  { label: "64 KB to 1 MB", below: MB },
  { label: "1 to 8 MB", below: 8 * MB },
  { label: "8 to 32 MB", below: 32 * MB },
  { label: "32 to 128 MB", below: 128 * MB },
  { label: "128 to 512 MB", below: 512 * MB },
  { label: "512 MB or more" },
];
const DELETE_FILES = -1;

interface Tally {
  files: number;
  bytes: number;
  rows: bigint;
}

type Range = Tally & { label: string };

async function readSizes(
  run: (sql: string) => Promise<Rows>,
  table: string,
): Promise<{ ranges: Range[]; deletes: Tally }> {
  const cases = RANGES.map(({ below }, index) =>
    below ? `WHEN file_size_in_bytes < ${below} THEN ${index}` : `ELSE ${index}`,
  );
  const { rows } = await run(
    `SELECT CASE WHEN content <> 0 THEN ${DELETE_FILES}\n  ${cases.join("\n  ")} END,
  count(*), sum(file_size_in_bytes), sum(record_count)
FROM ${table}.files GROUP BY 1`,
  );
  const tally = (range: number): Tally => {
    const [, files, bytes, records] = rows.find((row) => Number(row[0]) === range) ?? [];
    return { files: Number(files ?? 0), bytes: Number(bytes ?? 0), rows: BigInt(records ?? 0) };
  };
  return {
    ranges: RANGES.map(({ label }, index) => ({ label, ...tally(index) })),
    deletes: tally(DELETE_FILES),
  };
}

function Sizes({ ranges, deletes }: { ranges: Range[]; deletes: Tally }): ReactNode {
  const files = ranges.reduce((sum, range) => sum + range.files, 0);
  const bytes = ranges.reduce((sum, range) => sum + range.bytes, 0);
  const rows = ranges.reduce((sum, range) => sum + range.rows, 0n);
  const most = Math.max(...ranges.map((range) => range.files));
  const totals = {
    "Data files": formatCount(files),
    "Their size": formatBytes(bytes),
    "Average size": formatBytes(Math.round(bytes / files)),
    "Rows in them": formatCount(String(rows)),
    "Delete files": formatCount(deletes.files),
  };
  const bar = (range: Range): ReactNode =>
    range.files > 0 && (
      <div className={classes.bar} style={{ width: `max(2px, ${(100 * range.files) / most}%)` }} />
    );
  const columns: DataColumn<Range>[] = [
    { title: "File size", width: 140, cell: ({ label }) => label },
    { title: "Share of the files", untitled: true, cell: bar },
    { title: "Files", width: 100, right: true, cell: (range) => formatCount(range.files) },
    { title: "Size", width: 100, right: true, cell: (range) => formatBytes(range.bytes) },
  ];
  return (
    <>
      {files > 0 && (
        <SimpleGrid component="dl" cols={5} spacing="xs" m={0}>
          {Object.entries(totals).map(([label, value]) => (
            <Paper key={label} withBorder px="sm" py="xs">
              <Text component="dt" size="xs" c="dimmed">
                {label}
              </Text>
              <Text component="dd" size="xl" fw={600} className="tarn-wrap">
                {value}
              </Text>
            </Paper>
          ))}
        </SimpleGrid>
      )}
      <DataTable
        label="Data files by size"
        columns={columns}
        rows={files > 0 ? ranges : []}
        rowKey={({ label }) => label}
        empty={<Empty icon={File} title="No data files" />}
      />
      {deletes.files > 0 && <Text c="dimmed">Rows that the delete files remove still count here.</Text>}
    </>
  );
}

export function FilesTab({ table }: { table: TableName }): ReactNode {
  const query = useAbout(table, "files", readSizes);
  return <Permitted query={query}>{(data) => <Sizes {...data} />}</Permitted>;
}
