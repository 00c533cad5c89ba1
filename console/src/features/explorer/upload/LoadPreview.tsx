import { Button, Center, Loader, Text } from "@mantine/core";
import { ScanSearch } from "lucide-react";
import type { ReactNode } from "react";

import type { Column } from "@/api/types";
import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { ErrorAlert } from "@/components/ErrorAlert";
import { countOf } from "@/lib/format";

import { PagedTable } from "../PagedTable";
import table from "../table/Table.module.css";
import type { Outcome } from "./load";
import classes from "./Upload.module.css";

const COLUMNS: DataColumn<Column>[] = [
  { title: "Column", cell: ({ name }) => name },
  { title: "Type", cell: ({ type }) => <div className={table.type}>{type}</div> },
];

interface LoadPreviewProps {
  checking: boolean;
  outcome?: Outcome;
  error: Error | null;
  onRetry: () => void;
}

function Content({ checking, outcome, error, onRetry }: LoadPreviewProps): ReactNode {
  if (checking) {
    return (
      <Center flex={1} role="status">
        <Loader size="xs" mr="xs" />
        <Text c="dimmed">Checking every row…</Text>
      </Center>
    );
  }
  if (error) {
    return (
      <ErrorAlert error={error} title="It cannot be loaded like this">
        <Button variant="default" size="compact-sm" mt="xs" onClick={onRetry}>
          Check again
        </Button>
      </ErrorAlert>
    );
  }
  if (!outcome) {
    return (
      <Empty icon={ScanSearch} title="Preview">
        With a file and a table, its columns show here before anything is stored.
      </Empty>
    );
  }
  const { rows, columns, notes, created } = outcome;
  return (
    <>
      <Text fw={600} role="status">
        {countOf(rows, "row")} for {created ? "a new table" : "the table"} of{" "}
        {countOf(columns.length, "column")}
      </Text>
      {notes.length > 0 && (
        <ul className={classes.notes} aria-label="Notes">
          {notes.map((note, index) => (
            <li key={index}>{note}</li>
          ))}
        </ul>
      )}
      <PagedTable label="Columns" columns={COLUMNS} rows={columns} nameOf={({ name }) => name} empty={null} />
    </>
  );
}

/** What a dry run found. */
export function LoadPreview(props: LoadPreviewProps): ReactNode {
  return (
    <section className={classes.preview} aria-label="Preview" tabIndex={0}>
      <Content {...props} />
    </section>
  );
}
