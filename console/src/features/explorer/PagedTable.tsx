import { Group, Stack, TextInput } from "@mantine/core";
import { ListFilter, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";

import { type DataColumn, DataTable } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { usePage } from "@/components/paging";

import { fits } from "./tree/rows";

const ROWS_WORTH_A_FILTER = 12;

interface PagedTableProps<Row> {
  /** In the plural. */
  label: string;
  columns: DataColumn<Row>[];
  rows: Row[];
  /** What the filter looks at. No two rows have the same. */
  nameOf: (row: Row) => string;
  /** The name of a row whose page comes first. */
  reveal?: string;
  empty: ReactNode;
}

/** A list of thousands of things, in pages, with a filter if it is long. */
export function PagedTable<Row>({
  label,
  columns,
  rows,
  nameOf,
  reveal,
  empty,
}: PagedTableProps<Row>): ReactNode {
  const [filter, setFilter] = useState("");
  const matching = rows.filter((row) => fits(nameOf(row), filter.trim()));
  const first = matching.findIndex((row) => nameOf(row) === reveal);
  const { shown, pager, rewind } = usePage(matching, first);
  const hint = `Filter ${label.toLowerCase()}`;
  return (
    <Stack gap="xs">
      {(rows.length > ROWS_WORTH_A_FILTER || filter) && (
        <Group gap="xs">
          <TextInput
            aria-label={hint}
            placeholder={hint}
            leftSection={<ListFilter size={14} />}
            w={260}
            value={filter}
            onChange={(event) => {
              setFilter(event.target.value);
              rewind();
            }}
          />
          {pager}
        </Group>
      )}
      <DataTable
        label={label}
        columns={columns}
        rows={shown}
        rowKey={nameOf}
        empty={rows.length === 0 ? empty : <Empty icon={SearchX} title="Nothing matches" />}
      />
    </Stack>
  );
}
