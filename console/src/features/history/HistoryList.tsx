import { Button, Text } from "@mantine/core";
import { History, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { Empty } from "@/components/Empty";
import { ErrorAlert } from "@/components/ErrorAlert";
import { Loading } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { formatCount } from "@/lib/format";
import { useMe } from "@/session/context";

import { FilterBar } from "./FilterBar";
import { useFilters } from "./filters";
import { MOST_PAGES, PAGE_SIZE, useHistory } from "./history-api";
import { HistoryTable } from "./HistoryTable";

export function HistoryList(): ReactNode {
  const { admin } = useMe();
  const [given, setFilters] = useFilters();
  const filters = admin ? given : { ...given, user: "" };
  const history = useHistory(filters);
  const pages = history.data?.pages;

  const empty =
    filters.text || filters.user || filters.state || filters.protocol ? (
      <Empty
        icon={SearchX}
        title="No query matches"
        action={
          <Button variant="default" onClick={() => setFilters({})}>
            Clear the filters
          </Button>
        }
      />
    ) : (
      <Empty
        icon={History}
        title="No queries yet"
        action={
          <Button component={Link} to="/sql">
            Open the SQL editor
          </Button>
        }
      >
        The statements that {admin ? "anyone runs" : "you run"} show here, from the editor and from every
        client.
      </Empty>
    );

  return (
    <Page title="Query history">
      <FilterBar filters={filters} onChange={(change) => setFilters({ ...filters, ...change })} />
      <ErrorAlert error={history.error} />
      {history.isPending && <Loading />}
      {pages && (
        <HistoryTable
          queries={pages.flatMap(({ items }) => items)}
          now={history.dataUpdatedAt || Date.now()}
          empty={empty}
        />
      )}
      {pages &&
        history.hasNextPage &&
        (pages.length < MOST_PAGES ? (
          <Button variant="default" mx="auto" onClick={() => void history.fetchNextPage()}>
            {history.isFetchingNextPage ? "Loading…" : "Load more"}
          </Button>
        ) : (
          <Text c="dimmed" ta="center">
            These are the newest {formatCount(MOST_PAGES * PAGE_SIZE)}. Use the filters to find older ones.
          </Text>
        ))}
    </Page>
  );
}
