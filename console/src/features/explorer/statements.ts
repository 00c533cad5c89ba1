// SQL that the explorer runs.

import { useQuery, type UseQueryResult } from "@tanstack/react-query";

import { ApiError } from "@/api/client";
import { NAMES_KEY } from "@/api/names";
import { EDITOR_CLIENT, runQuery, select } from "@/api/queries";
import type { Rows } from "@/api/types";
import { newWorksheetLink, type TableName } from "@/lib/links";
import { quoteName } from "@/lib/sql-text";

export function sqlName({ catalog, database, table }: TableName): string {
  return quoteName([catalog, database, table]);
}

/** What `read` gives, anew each time that it is shown, and on a refresh. `what` tells it from others. */
export function useAbout<T>(
  name: TableName,
  what: string,
  read: (run: (sql: string) => Promise<Rows>, table: string) => Promise<T>,
): UseQueryResult<T> {
  return useQuery({
    queryKey: [NAMES_KEY, what, sqlName(name)],
    queryFn: ({ signal }) => read((sql) => select(sql, undefined, signal), sqlName(name)),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

/** Runs a statement that the user asked for, so the history shows it. Throws if it fails. */
export async function change(sql: string): Promise<void> {
  const { error } = await runQuery({ sql, client: EDITOR_CLIENT });
  if (error) throw new ApiError(201, error);
}

/** A worksheet that reads the table. `version` is a snapshot's id, or a ref's name in quotes. */
export function worksheetOn(name: TableName, version?: string): ReturnType<typeof newWorksheetLink> {
  const asOf = version === undefined ? "" : ` VERSION AS OF ${version}`;
  return newWorksheetLink({
    name: [...name.table].slice(0, 50).join(""),
    sql: `SELECT *\nFROM ${sqlName(name)}${asOf}\nLIMIT 100;\n`,
    dialect: "spark",
  });
}
