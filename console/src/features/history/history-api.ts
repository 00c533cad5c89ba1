import {
  type InfiniteData,
  keepPreviousData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from "@tanstack/react-query";

import { api, request } from "@/api/client";
import { cancelQuery, hasEnded, PAGE_CLIENT } from "@/api/queries";
import type { Query, Schemas } from "@/api/types";
import { confirmAction, notifyDone, notifyError } from "@/components/feedback";

import type { Filters } from "./filters";

const HISTORY_KEY = "history";
export const PAGE_SIZE = 50;
export const MOST_PAGES = 20;

/** Newest first. It is read again while the tab is visible: the more pages, the less often. */
export function useHistory(filters: Filters): UseInfiniteQueryResult<InfiniteData<Schemas["QueryList"]>> {
  const query = {
    text: filters.text || undefined,
    user: filters.user || undefined,
    state: filters.state,
    protocol: filters.protocol,
    exceptClient: filters.pages ? undefined : PAGE_CLIENT,
    pageSize: PAGE_SIZE,
  };
  return useInfiniteQuery({
    queryKey: [HISTORY_KEY, "list", query],
    queryFn: ({ pageParam, signal }) =>
      request(api.GET("/queries", { params: { query: { ...query, pageToken: pageParam } }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextPageToken }) => nextPageToken,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => 1000 + 1000 * (state.data?.pages.length ?? 4),
  });
}

/** Followed until it has ended. */
export function useRecord(id: string): UseQueryResult<Query> {
  return useQuery({
    queryKey: [HISTORY_KEY, "query", id],
    queryFn: ({ signal }) => request(api.GET("/queries/{id}", { params: { path: { id } }, signal })),
    refetchInterval: ({ state }) => state.data !== undefined && !hasEnded(state.data) && 500,
  });
}

/** Of a query that has ended. */
export function usePlan(id: string): UseQueryResult<Schemas["QueryPlan"]> {
  return useQuery({
    queryKey: [HISTORY_KEY, "plan", id],
    queryFn: ({ signal }) => request(api.GET("/queries/{id}/plan", { params: { path: { id } }, signal })),
  });
}

/** Asks first, naming the query: a list moves under the pointer as others arrive. */
export function useStop(): (query: Query) => void {
  const cache = useQueryClient();
  const stop = async ({ id, user, sql }: Query): Promise<void> => {
    const text = sql.length > 300 ? `${sql.slice(0, 300)}…` : sql;
    if (!(await confirmAction({ title: `Stop this query of ${user}?`, text, verb: "Stop it" }))) return;
    const { state } = await cancelQuery(id);
    if (state === "succeeded") notifyDone("The query succeeded before it could be stopped.");
    await cache.invalidateQueries({ queryKey: [HISTORY_KEY] });
  };
  return (query) => void stop(query).catch(notifyError);
}
