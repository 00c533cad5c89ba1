import { api, ApiError, request } from "@/api/client";
import { EDITOR_CLIENT, followQuery, PAGE_CLIENT } from "@/api/queries";
import type { Column, Query } from "@/api/types";
import type { TableName } from "@/lib/links";

import { sqlName } from "../statements";

export interface Load {
  upload: string;
  target: TableName;
  options: Record<string, string>;
}

/** What a load would do. */
export interface Outcome {
  created: boolean;
  rows: number;
  columns: Column[];
  notes: string[];
}

async function submit(
  { upload, target, options }: Load,
  dryRun: boolean,
  signal: AbortSignal,
): Promise<Query> {
  const client = dryRun ? PAGE_CLIENT : EDITOR_CLIENT;
  const body = { table: sqlName(target), uploads: [upload], options, dryRun, client, waitSeconds: 0.3 };
  const query = await followQuery(await request(api.POST("/loads", { body })), { signal });
  if (query.error) throw new ApiError(201, query.error);
  return query;
}

export async function tryLoad(load: Load, signal: AbortSignal): Promise<Outcome> {
  const { id, columns } = await submit(load, true, signal);
  const page = await request(api.GET("/queries/{id}/results", { params: { path: { id } }, signal }));
  const [row] = (page as { rows: unknown[][] }).rows;
  return Object.fromEntries(columns.map(({ name }, index) => [name, row?.[index]])) as unknown as Outcome;
}

/** Gives the number of rows. It uses the upload up, even if it fails. */
export async function runLoad(load: Load, signal: AbortSignal): Promise<number> {
  return (await submit(load, false, signal)).affectedRows ?? 0;
}

/** Whether the rows may be in the table in spite of the error, so that another try could double them. */
export function mayHaveLoaded(error: Error): boolean {
  if (!(error instanceof ApiError) || error.code === "COMMIT_UNKNOWN") return true;
  return error.status !== 201 && error.code !== "RESOURCE_NOT_FOUND" && error.code !== "TOO_MANY_REQUESTS";
}
