import { Button, Group, Select, TextInput } from "@mantine/core";
import { useDebouncedValue, useSetState } from "@mantine/hooks";
import { RefreshCw, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useParams } from "react-router";

import { NotFound } from "@/components/NotFound";
import { Page } from "@/components/Page";

import { NameInput, useNamesOf } from "../fields/names";
import { PageTabs } from "../frame/PageTabs";
import { EventList } from "./EventList";
import type { Filters } from "./events";
import { AUDIT_LOGS } from "./logs";

const CUSTOM = "custom";

/** By their hours. */
const RANGES = [
  { value: "1", label: "Last hour" },
  { value: "24", label: "Last 24 hours" },
  { value: "168", label: "Last 7 days" },
  { value: "720", label: "Last 30 days" },
  { value: "0", label: "All time" },
  { value: CUSTOM, label: "Between two times" },
];

const UNFILTERED = { range: "24", from: "", until: "", user: "", outcome: "any", text: "" };

function instant(local: string): string | undefined {
  return Number.isNaN(Date.parse(local)) ? undefined : new Date(local).toISOString();
}

function filtersOf({ range, from, until, user, outcome, text }: typeof UNFILTERED): Filters {
  return {
    ...(range === CUSTOM ? { from: instant(from), until: instant(until) } : { hours: Number(range) }),
    user: user.trim(),
    outcome: outcome === "any" ? undefined : outcome === "good",
    text: text.trim(),
  };
}

export function AuditPage(): ReactNode {
  const { tab = "data-access" } = useParams();
  const users = useNamesOf("User");
  const [typed, change] = useSetState(UNFILTERED);
  const [settled] = useDebouncedValue(typed, 300);
  const [refreshes, setRefreshes] = useState(0);
  const log = AUDIT_LOGS.find(({ path }) => path === `/admin/audit/${tab}`);
  if (!log) return <NotFound />;

  const time = (field: "from" | "until", label: string): ReactNode => (
    <TextInput
      type="datetime-local"
      aria-label={label}
      max="9999-12-30T00:00"
      value={typed[field]}
      onChange={(event) => change({ [field]: event.target.value })}
    />
  );
  const refresh = (
    <Button variant="default" leftSection={<RefreshCw />} onClick={() => setRefreshes(refreshes + 1)}>
      Refresh
    </Button>
  );
  return (
    <Page title="Audit log" actions={refresh}>
      <PageTabs tabs={AUDIT_LOGS} current={log.path}>
        <Group gap="xs">
          <TextInput
            type="search"
            aria-label="Search events"
            placeholder="Search"
            leftSection={<Search />}
            w={280}
            value={typed.text}
            onChange={(event) => change({ text: event.target.value })}
          />
          {log.outcome && (
            <>
              <NameInput
                aria-label="User"
                placeholder="Any user"
                w={170}
                suggestions={users}
                value={typed.user}
                onChange={(user) => change({ user })}
              />
              <Select
                aria-label="Outcome"
                w={140}
                data={[
                  { value: "any", label: "Any outcome" },
                  { value: "good", label: log.outcome.good },
                  { value: "bad", label: log.outcome.bad },
                ]}
                value={typed.outcome}
                onChange={(outcome) => outcome && change({ outcome })}
              />
            </>
          )}
          <Select
            aria-label="Time range"
            w={170}
            data={RANGES}
            value={typed.range}
            onChange={(range) => range && change({ range })}
          />
          {typed.range === CUSTOM && (
            <Group gap="xs" wrap="nowrap">
              {time("from", "From")} to {time("until", "Until")}
            </Group>
          )}
        </Group>
        <EventList log={log} filters={filtersOf(settled)} refreshes={refreshes} />
      </PageTabs>
    </Page>
  );
}
