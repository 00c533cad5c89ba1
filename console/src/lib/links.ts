// Where one part of the console sends people into another.

import type { Dialect } from "@/api/types";

export interface TableName {
  catalog: string;
  database: string;
  table: string;
}

/** The data explorer, at a catalog, a database or a table. */
export function dataLink(name: Partial<TableName>): string {
  const parts = Object.entries({ catalog: name.catalog, database: name.database, table: name.table });
  return `/data?${new URLSearchParams(parts.filter((part): part is [string, string] => part[1] != null))}`;
}

export function queryLink(id: string): string {
  return `/history/${encodeURIComponent(id)}`;
}

/** What a new worksheet starts with. */
export interface NewWorksheet {
  name: string;
  sql: string;
  dialect: Dialect;
}

/** For a `Link` or `navigate`. The SQL is not in the address, so no outside link can plant any. */
export function newWorksheetLink(worksheet: NewWorksheet): {
  to: string;
  state: { worksheet: NewWorksheet };
} {
  return { to: "/sql", state: { worksheet } };
}
