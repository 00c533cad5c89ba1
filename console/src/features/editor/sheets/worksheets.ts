// The worksheets on the server.

import { useQuery, type UseQueryResult } from "@tanstack/react-query";

import { allPages, api, request } from "@/api/client";
import type { Schemas } from "@/api/types";

import { deadline, hasStatus } from "../contact";

export type Worksheet = Schemas["Worksheet"];
export type Summary = Schemas["WorksheetSummary"];
type Input = Schemas["WorksheetInput"];

/** What a worksheet is, wherever it is kept. */
export type Content = Pick<
  Worksheet,
  "name" | "folder" | "sql" | "dialect" | "catalog" | "database" | "view"
>;

/** What it is called, where it is listed, and for whom. */
export type Details = Pick<Input, "name" | "folder" | "shared" | "domain">;

export const WORKSHEETS_KEY = "worksheets";

export function contentOf({ name, folder, sql, dialect, catalog, database, view }: Content): Content {
  return { name, folder, sql, dialect, catalog, database, view };
}

/** Like "Sales (copy)". A long name is cut, so that the server takes it. */
export function nameWith(name: string, note: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(240));
  return `${name.slice(0, read)} (${note})`;
}

export function sheetLink(key: string): string {
  return `/sql/${encodeURIComponent(key)}`;
}

/** Oldest first. */
export function listWorksheets(domain: string | undefined, signal: AbortSignal): Promise<Summary[]> {
  return allPages((pageToken) =>
    request(api.GET("/worksheets", { params: { query: { domain, pageSize: 1000, pageToken } }, signal })),
  );
}

/** Those of a domain, and the user's own that are in none. Without a domain, all that the user may read. */
export function useWorksheets(domain?: string): UseQueryResult<Summary[]> {
  return useQuery({
    queryKey: [WORKSHEETS_KEY, domain],
    queryFn: ({ signal }) => listWorksheets(domain, signal),
  });
}

export function getWorksheet(id: string): Promise<Worksheet> {
  return request(api.GET("/worksheets/{id}", { params: { path: { id } }, signal: deadline() }));
}

export function createWorksheet(body: Input): Promise<Worksheet> {
  return request(api.POST("/worksheets", { body, signal: deadline() }));
}

export function putWorksheet(id: string, body: Input): Promise<Worksheet> {
  return request(api.PUT("/worksheets/{id}", { params: { path: { id } }, body, signal: deadline() }));
}

/** Leaves the text alone, so it does not mind that someone is typing in it. */
export async function putDetails(id: string, details: Details): Promise<Worksheet> {
  for (let attempt = 1; ; attempt++) {
    const { version } = await getWorksheet(id);
    try {
      return await putWorksheet(id, { ...details, version });
    } catch (error) {
      if (!hasStatus(error, 409) || attempt === 3) throw error;
    }
  }
}

/** One that is gone already counts as deleted. */
export async function deleteWorksheet(id: string): Promise<void> {
  try {
    await request(api.DELETE("/worksheets/{id}", { params: { path: { id } } }));
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
}
