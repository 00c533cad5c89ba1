import { Button, Center, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { ApiError } from "@/api/client";

import { ErrorAlert } from "./ErrorAlert";

/** It shows only after a moment, so that what is quick does not flash. */
export function Loading(): ReactNode {
  return (
    <Center className="tarn-loading" p="xl" role="status" aria-label="Loading">
      <Loader size="sm" />
    </Center>
  );
}

/** The whole console tells of these, and loads all again when they are over. */
function isOutage(error: Error): boolean {
  return error instanceof ApiError && (error.code === "UNREACHABLE" || error.code === "UNAUTHENTICATED");
}

/** What a query gave, or why it has not. If loading it again fails, the data stays, under a warning. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  const { data, error } = query;
  const retry = (
    <Button variant="default" size="compact-sm" mt="xs" onClick={() => void query.refetch()}>
      Try again
    </Button>
  );
  if (data === undefined)
    return error ? (
      <ErrorAlert error={error} m="sm">
        {retry}
      </ErrorAlert>
    ) : (
      <Loading />
    );
  return (
    <>
      {error && !isOutage(error) && (
        <ErrorAlert error={error} title="What is shown may be out of date" flex="none">
          {retry}
        </ErrorAlert>
      )}
      {children(data)}
    </>
  );
}
