import { Paper } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";

import { ApiError } from "@/api/client";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";

/** Like `Loaded`, but a policy's refusal is no fault. */
export function Permitted<T>(props: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  const { error } = props.query;
  if (!(error instanceof ApiError) || error.code !== "PERMISSION_DENIED") return <Loaded {...props} />;
  return (
    <Paper withBorder>
      <Empty icon={Lock} title="Your access does not cover this">
        {error.message}
      </Empty>
    </Paper>
  );
}
