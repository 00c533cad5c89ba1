import { Paper, Table } from "@mantine/core";
import type { Key, ReactNode } from "react";

export interface DataColumn<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Columns without one share the rest. */
  width?: number | string;
  /** For figures and buttons. */
  right?: boolean;
  /** Keeps the title for screen readers only. */
  untitled?: boolean;
}

interface DataTableProps<Row> {
  label: string;
  columns: DataColumn<Row>[];
  rows: Row[];
  rowKey: (row: Row, index: number) => Key;
  /** Stands in place of the table if it has no rows. */
  empty: ReactNode;
}

/** A list of up to some hundred things. A text that is too long for its column is cut. */
export function DataTable<Row>({ label, columns, rows, rowKey, empty }: DataTableProps<Row>): ReactNode {
  if (rows.length === 0) return <Paper withBorder>{empty}</Paper>;
  return (
    <Paper withBorder className="tarn-table">
      <Table aria-label={label} layout="fixed" highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ title, width, right, untitled }) => (
              <Table.Th key={title} w={width} ta={right ? "right" : undefined}>
                <span className={untitled ? "tarn-unseen" : undefined}>{title}</span>
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={rowKey(row, index)}>
              {columns.map(({ title, cell, right }) => {
                const content = cell(row);
                return (
                  <Table.Td
                    key={title}
                    ta={right ? "right" : undefined}
                    title={typeof content === "string" ? content : undefined}
                  >
                    {content}
                  </Table.Td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}
