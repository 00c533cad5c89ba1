import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import { type Load, type Outcome, tryLoad } from "./load";

export interface DryRun {
  checking: boolean;
  outcome?: Outcome;
  error: Error | null;
  retry: () => void;
}

/** Tries `load` once it has stopped changing. What it gives is never about an earlier one. */
export function useDryRun(load: Load | undefined): DryRun {
  const key = JSON.stringify(load);
  const [settled] = useDebouncedValue(key, 300);
  const query = useQuery({
    queryKey: ["dry run", key],
    queryFn: ({ signal }) => tryLoad(load!, signal),
    enabled: load !== undefined && key === settled,
    staleTime: Infinity,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  });
  return {
    checking: load !== undefined && (query.isPending || query.isFetching),
    outcome: query.isSuccess && !query.isFetching ? query.data : undefined,
    error: query.error,
    retry: () => void query.refetch(),
  };
}
