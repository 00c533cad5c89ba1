import { Group, Text, TextInput } from "@mantine/core";
import { Search, SearchX } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";

import { type DataColumn, DataTable } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { usePage } from "@/components/paging";
import { countOf, formatCount } from "@/lib/format";

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([field, inner]) => (field === "kind" ? [] : textsIn(inner)));
}

interface SearchableTableProps<Row> {
  label: string;
  /** One, and several. */
  noun: [string, string];
  columns: DataColumn<Row>[];
  rows: Row[];
  empty: ReactNode;
}

/** Any number of rows, a page at a time. A row is found if each word is in one of its texts, shown or not. */
export function SearchableTable<Row extends { kind: string; name: string }>(
  props: SearchableTableProps<Row>,
): ReactNode {
  const { label, noun, columns, rows, empty } = props;
  const [search, setSearch] = useState("");
  const texts = useMemo(() => rows.map((row) => textsIn(row).join("\n").toLowerCase()), [rows]);
  const words = search.toLowerCase().split(" ");
  const found = rows.filter((_, index) => words.every((word) => texts[index]!.includes(word)));
  const { shown, pager, rewind } = usePage(found);
  return (
    <>
      {rows.length > 0 && (
        <Group gap="sm">
          <TextInput
            type="search"
            aria-label={`Search ${noun[1]}`}
            placeholder="Search"
            leftSection={<Search />}
            w={280}
            value={search}
            onChange={(event) => {
              setSearch(event.target.value);
              rewind();
            }}
          />
          <Text c="dimmed" role="status" mr="auto">
            {found.length < rows.length && `${formatCount(found.length)} of `}
            {countOf(rows.length, ...noun)}
          </Text>
          {pager}
        </Group>
      )}
      <DataTable
        label={label}
        columns={columns}
        rows={shown}
        rowKey={({ kind, name }) => `${kind}/${name}`}
        empty={rows.length > 0 ? <Empty icon={SearchX} title="Nothing matches" /> : empty}
      />
    </>
  );
}
