import { Button, Group, Loader, Progress, Stack, Text } from "@mantine/core";
import { Square } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

import type { Query } from "@/api/types";
import { formatDuration } from "@/lib/format";

import { durationOf } from "./query-times";

/** A query that is queued or running, in the middle of its parent. The caller follows it. */
export function QueryProgress({ query, onCancel }: { query: Query; onCancel: () => void }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 200);
    return () => clearInterval(timer);
  }, []);
  const percent = Math.floor(query.progress * 100);
  return (
    <Stack align="center" justify="center" gap="sm" h="100%" flex={1} p="md">
      <Group gap="xs" w={280} wrap="nowrap">
        <Loader size={14} />
        <Text fw={500} role="status">
          {query.state === "queued" ? "Waiting in the queue" : "Running"}
        </Text>
        <Text c="dimmed" ml="auto" style={{ fontVariantNumeric: "tabular-nums" }}>
          {percent > 0 && `${percent}% · `}
          {formatDuration(durationOf(query, now))}
        </Text>
      </Group>
      <Progress value={percent} size="sm" w={280} aria-label="Progress" />
      <Button variant="default" leftSection={<Square size={12} fill="currentColor" />} onClick={onCancel}>
        Stop
      </Button>
    </Stack>
  );
}
