import { Group, Pagination, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";

import { formatCount } from "@/lib/format";

const PAGE_SIZE = 50;

/** One page of `items`, at first that with the index `first`, and the controls that turn it. */
export function usePage<T>(items: T[], first = 0): { shown: T[]; pager: ReactNode; rewind: () => void } {
  const [wanted, setPage] = useState(Math.floor(Math.max(first, 0) / PAGE_SIZE) + 1);
  const pages = Math.ceil(items.length / PAGE_SIZE);
  const page = Math.max(Math.min(wanted, pages), 1);
  const start = (page - 1) * PAGE_SIZE;
  const shown = items.slice(start, start + PAGE_SIZE);
  const pager = pages > 1 && (
    <Group gap="sm" ml="auto">
      <Text c="dimmed" role="status">
        {formatCount(start + 1)}–{formatCount(start + shown.length)} of {formatCount(items.length)}
      </Text>
      <Pagination
        size="sm"
        siblings={0}
        total={pages}
        value={page}
        onChange={setPage}
        getControlProps={(control) => ({ "aria-label": control === "next" ? "Next page" : "Previous page" })}
      />
    </Group>
  );
  return { shown, pager, rewind: () => setPage(1) };
}
