// The catalogs, databases, tables and columns that the user may see. Reading them runs no query.

import { queryOptions, useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";

import type { TableName } from "@/lib/links";

import { allPages, api, request } from "./client";
import type { Schemas } from "./types";

export type TableKind = Schemas["TableKind"];
export type ListedTable = Schemas["TableList"]["items"][number];
export type TableDescription = Schemas["TableDescription"];
export type TableColumn = TableDescription["columns"][number];

/** The start of the cache's key for all that is read about tables. Invalidate it after a change. */
export const NAMES_KEY = "names";

/** The built-in catalog, which is listed for admins. Nothing can be created in it. */
export const SYSTEM_CATALOG = "system";

const pageSize = 10_000;

/** Completion may ask with each key. A page that opens asks again regardless. */
const FRESHNESS = { staleTime: 10_000, refetchOnMount: "always" } as const;

export function catalogsQuery(): UseQueryOptions<string[]> {
  return queryOptions<string[]>({
    ...FRESHNESS,
    queryKey: [NAMES_KEY, "catalogs"],
    queryFn: async ({ signal }) => {
      const items = await allPages((pageToken) =>
        request(api.GET("/names/catalogs", { params: { query: { pageSize, pageToken } }, signal })),
      );
      return items.map(({ name }) => name);
    },
  });
}

/** A nested database is one name, with dots between its levels. */
export function databasesQuery(catalog: string): UseQueryOptions<string[]> {
  return queryOptions<string[]>({
    ...FRESHNESS,
    queryKey: [NAMES_KEY, "databases", catalog],
    queryFn: async ({ signal }) => {
      const items = await allPages((pageToken) =>
        request(api.GET("/names/databases", { params: { query: { catalog, pageSize, pageToken } }, signal })),
      );
      return items.map(({ name }) => name);
    },
  });
}

/** With the views. */
export function tablesQuery(catalog: string, database: string): UseQueryOptions<ListedTable[]> {
  return queryOptions<ListedTable[]>({
    ...FRESHNESS,
    queryKey: [NAMES_KEY, "tables", catalog, database],
    queryFn: ({ signal }) =>
      allPages((pageToken) => {
        const query = { catalog, database, pageSize, pageToken };
        return request(api.GET("/names/tables", { params: { query }, signal }));
      }),
  });
}

export function columnsQuery({ catalog, database, table }: TableName): UseQueryOptions<TableDescription> {
  return queryOptions<TableDescription>({
    ...FRESHNESS,
    queryKey: [NAMES_KEY, "columns", catalog, database, table],
    queryFn: ({ signal }) =>
      request(api.GET("/names/columns", { params: { query: { catalog, database, table } }, signal })),
  });
}

/** Not narrowed to the chosen domain. */
export function useCatalogs(): UseQueryResult<string[]> {
  return useQuery(catalogsQuery());
}

// These ask nothing while a name is missing or empty.

export function useDatabases(catalog = ""): UseQueryResult<string[]> {
  return useQuery({ ...databasesQuery(catalog), enabled: catalog !== "" });
}

export function useTables(catalog = "", database = ""): UseQueryResult<ListedTable[]> {
  return useQuery({ ...tablesQuery(catalog, database), enabled: catalog !== "" && database !== "" });
}

export function useColumns(name: Partial<TableName>): UseQueryResult<TableDescription> {
  const { catalog = "", database = "", table = "" } = name;
  return useQuery({
    ...columnsQuery({ catalog, database, table }),
    enabled: catalog !== "" && database !== "" && table !== "",
  });
}
