import { QueryClient } from "@tanstack/react-query";

import { resourcesQuery } from "@/api/resources";
import { fetchMe, ME_KEY } from "@/session/sign-in";

// A server on this machine answers even while the browser is offline.
export const cache = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

/** Reads what every page waits for, so that it is drawn once and not after each reply. Never fails. */
export async function prefetchSession(): Promise<void> {
  await cache.prefetchQuery({ queryKey: ME_KEY, queryFn: fetchMe });
  if (cache.getQueryData(ME_KEY)) await cache.prefetchQuery(resourcesQuery("Domain"));
}
