import { Mark } from "@mantine/core";
import { Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";

import type { TableColumn, TableDescription } from "@/api/names";
import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";

import { PagedTable } from "../PagedTable";
import { Comment } from "./Comment";
import classes from "./Table.module.css";

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function SchemaTab({ table }: { table: TableDescription }): ReactNode {
  const found = useSearchParams()[0].get("column") ?? undefined;
  const columns: DataColumn<TableColumn>[] = [
    {
      title: "Column",
      width: "24%",
      cell: ({ name }) =>
        name === found ? (
          <Mark ref={scrollTo} title={name}>
            {name}
          </Mark>
        ) : (
          name
        ),
    },
    { title: "Type", width: "24%", cell: ({ type }) => <div className={classes.type}>{type}</div> },
    { title: "Nullable", width: 84, cell: ({ nullable }) => (nullable ? "Yes" : "No") },
    { title: "Comment", cell: ({ name, comment }) => <Comment table={table} column={name} text={comment} /> },
  ];
  return (
    <PagedTable
      key={found}
      label="Columns"
      columns={columns}
      rows={table.columns}
      nameOf={({ name }) => name}
      reveal={found}
      empty={<Empty icon={Columns2} title="No columns that you may see" />}
    />
  );
}
