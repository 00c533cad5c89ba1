import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";

import { fetchPage } from "@/api/queries";
import type { Cell, Query } from "@/api/types";

/** No further page is loaded once the browser holds this much of a result. */
const MOST_ROWS = 200_000;
const MOST_BYTES = 64 * 1024 * 1024;
/** About what a string costs besides its characters. */
const CELL_BYTES = 12;

const FIRST_PAGE_CELLS = 20_000;
const PAGE_ROWS = 25_000;

export interface ResultRows {
  /** Undefined until the first page is there. */
  rows?: Cell[][];
  isWhole: boolean;
  /** Whether more rows are on their way. */
  isLoading: boolean;
  error: Error | null;
  retry: () => void;
}

function bytesOf(rows: Cell[][]): number {
  let bytes = 0;
  for (const row of rows) for (const cell of row) bytes += CELL_BYTES + (cell?.length ?? 0);
  return bytes;
}

/** A succeeded query's rows: a small page at once, and then the rest, up to the bounds. */
export function useResultRows({ id, columns }: Query): ResultRows {
  const first: { pageSize: number; pageToken?: string } = {
    pageSize: Math.min(Math.max(Math.floor(FIRST_PAGE_CELLS / columns.length), 50), 1000),
  };
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ["result", id],
    queryFn: async ({ pageParam, signal }) => {
      const { rows, nextPageToken } = await fetchPage(id, pageParam, signal);
      return { rows, nextPageToken, bytes: bytesOf(rows) };
    },
    initialPageParam: first,
    getNextPageParam: ({ nextPageToken }, pages) => {
      const room = MOST_ROWS - pages.reduce((sum, { rows }) => sum + rows.length, 0);
      const isFull = room <= 0 || pages.reduce((sum, { bytes }) => sum + bytes, 0) >= MOST_BYTES;
      return nextPageToken === null || isFull
        ? undefined
        : { pageSize: Math.min(room, PAGE_ROWS), pageToken: nextPageToken };
    },
    staleTime: "static",
    gcTime: 30_000,
    structuralSharing: false,
  });

  const pages = data?.pages;
  useEffect(() => {
    if (hasNextPage && !isFetching && !error) void fetchNextPage({ cancelRefetch: false });
  }, [pages, hasNextPage, isFetching, error, fetchNextPage]);

  return {
    rows: useMemo(() => pages && ([] as Cell[][]).concat(...pages.map(({ rows }) => rows)), [pages]),
    isWhole: pages?.at(-1)?.nextPageToken === null,
    isLoading: isFetching || (hasNextPage && !error),
    error: isFetching ? null : error,
    retry: () => void (pages ? fetchNextPage() : refetch()),
  };
}
