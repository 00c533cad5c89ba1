import { queryOptions, useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";

import { allPages, api, request } from "./client";
import type { Schemas } from "./types";

export type Kind = Schemas["Kind"];
export type Resource<K extends Kind> = Extract<Schemas["Resource"], { kind: K }>;

/** The start of the cache's key for all that is read from resources. Invalidate it after a change. */
export const RESOURCES_KEY = "resources";

/** All those of a kind that the user may see, by name. */
export function resourcesQuery<K extends Kind>(kind: K): UseQueryOptions<Resource<K>[]> {
  return queryOptions<Resource<K>[]>({
    queryKey: [RESOURCES_KEY, kind],
    queryFn: ({ signal }) =>
      allPages(async (pageToken) => {
        const params = { path: { kind }, query: { pageSize: 1000, pageToken } };
        const page = await request(api.GET("/resources/{kind}", { params, signal }));
        return page as { items: Resource<K>[]; nextPageToken: string | null };
      }),
  });
}

export function useResources<K extends Kind>(kind: K): UseQueryResult<Resource<K>[]> {
  return useQuery(resourcesQuery(kind));
}
