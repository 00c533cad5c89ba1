import { Button, Center, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { ErrorAlert } from "./ErrorAlert";

/** It shows only after a moment, so that what is quick does not flash. */
export function Loading(): ReactNode {
  return (
    <Center className="tarn-loading" p="xl" role="status" aria-label="Loading">
      <Loader size="sm" />
    </Center>
  );
}

/** What a query gave, or why it has not. Data that was loaded stays while loading it again fails. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <ErrorAlert error={query.error} m="sm">
      <Button variant="default" size="compact-sm" mt="xs" onClick={() => void query.refetch()}>
        Try again
      </Button>
    </ErrorAlert>
  );
}
