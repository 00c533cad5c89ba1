import { api, ApiError, request } from "./client";
import type { Cell, Query, Rows, Schemas } from "./types";

/** The `client` of statements that people type, and of those that pages run to fill themselves. */
export const EDITOR_CLIENT = "console";
export const PAGE_CLIENT = "console-page";

const POLL_SECONDS = 0.3;
/** After this, a query that is followed counts as lost from sight. */
const SILENCE_MS = 30_000;

export function hasEnded(query: Query): boolean {
  return query.state !== "queued" && query.state !== "running";
}

export function cancelQuery(id: string): Promise<Query> {
  return request(
    api.POST("/queries/{id}/cancel", { params: { path: { id } }, signal: AbortSignal.timeout(SILENCE_MS) }),
  );
}

export interface Following {
  /** Cancels the query, which is still followed to its end: a write may have committed by then. */
  signal?: AbortSignal;
  /** Called with each state, also the first and the last. */
  onUpdate?: (query: Query) => void;
}

/** Gives the query once it has ended, in whichever way. */
export async function followQuery(query: Query, { signal, onUpdate }: Following = {}): Promise<Query> {
  onUpdate?.(query);
  const params = { path: { id: query.id }, query: { waitSeconds: POLL_SECONDS } };
  while (!hasEnded(query)) {
    query = await (signal?.aborted
      ? cancelQuery(query.id)
      : request(api.GET("/queries/{id}", { params, signal: AbortSignal.timeout(SILENCE_MS) })));
    onUpdate?.(query);
  }
  return query;
}

export async function runQuery(body: Schemas["QueryRequest"], following?: Following): Promise<Query> {
  const submitted = await request(api.POST("/queries", { body: { waitSeconds: POLL_SECONDS, ...body } }));
  return followQuery(submitted, following);
}

/** A page may have fewer rows than were asked for, even if it is not the last. */
export async function fetchPage(
  id: string,
  page: { pageSize: number; pageToken?: string },
  signal?: AbortSignal,
): Promise<Rows & { nextPageToken: string | null }> {
  const params = { path: { id }, query: { format: "text", ...page } } as const;
  const reply = await request(api.GET("/queries/{id}/results", { params, signal }));
  return reply as Rows & { nextPageToken: string | null };
}

/** All rows of a query that has ended. Throws its error if it has one. */
export async function rowsOf(query: Query, signal?: AbortSignal): Promise<Rows> {
  if (query.error) throw new ApiError(201, query.error);
  let rows: Cell[][] = [];
  let pageToken: string | undefined;
  do {
    const page = await fetchPage(query.id, { pageSize: 10_000, pageToken }, signal);
    rows = rows.concat(page.rows);
    pageToken = page.nextPageToken ?? undefined;
  } while (pageToken);
  return { columns: query.columns, rows };
}

/** Runs Spark SQL that fills a page, in UTC. It must bound its own rows. Throws if it fails. */
export async function select(
  sql: string,
  parameters?: Schemas["QueryRequest"]["parameters"],
  signal?: AbortSignal,
): Promise<Rows> {
  return rowsOf(await runQuery({ sql, parameters, client: PAGE_CLIENT }, { signal }), signal);
}

/** Each row as an object, by the names of the columns. */
export function records<Name extends string>({ columns, rows }: Rows): Record<Name, Cell>[] {
  return rows.map(
    (row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])) as Record<Name, Cell>,
  );
}
