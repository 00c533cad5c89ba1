import { Alert, type AlertProps, Text } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

import { ApiError } from "@/api/client";

/** Nothing without an error. A fault of the server shows the id under which its log has the cause. */
export function ErrorAlert({ error, children, ...props }: AlertProps & { error?: Error | null }): ReactNode {
  if (!error) return null;
  return (
    <Alert color="red" icon={<CircleAlert />} {...props}>
      <Text className="tarn-wrap">{error.message}</Text>
      {error instanceof ApiError && error.status >= 500 && <Text size="xs">Request {error.requestId}</Text>}
      {children}
    </Alert>
  );
}
