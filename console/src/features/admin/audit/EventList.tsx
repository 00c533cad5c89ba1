import { Anchor, Button, Drawer, Group, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";

import { type DataColumn, DataTable } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";
import { formatCount } from "@/lib/format";

import { EventDetails, Outcome } from "./EventDetails";
import { type Cursor, eventTime, type Filters, loadEvents, PAGE_EVENTS } from "./events";
import type { AuditEvent, AuditLog } from "./logs";

interface EventListProps {
  log: AuditLog;
  filters: Filters;
  /** Another number reads the newest page again. */
  refreshes: number;
}

export function EventList({ log, filters, refreshes }: EventListProps): ReactNode {
  const question = JSON.stringify([log.table, filters, refreshes]);
  // Where each page after the first starts, up to the one that is shown.
  const [trail, setTrail] = useState({ question, cursors: [] as Cursor[] });
  if (trail.question !== question) setTrail({ question, cursors: [] });
  const cursors = trail.question === question ? trail.cursors : [];
  const page = useQuery({
    queryKey: ["audit", question, cursors.at(-1)],
    queryFn: ({ signal }) => loadEvents(log, filters, cursors.at(-1), signal),
    placeholderData: keepPreviousData,
    // Reading the log is itself logged, and the rows must not move under the reader.
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const [chosen, choose] = useState<AuditEvent>();
  const [isDetailed, details] = useDisclosure();

  const show = (event: AuditEvent): void => {
    choose(event);
    details.open();
  };
  const columns: DataColumn<AuditEvent>[] = [
    {
      title: "Time",
      width: 180,
      cell: (event) => (
        <Anchor component="button" type="button" aria-haspopup="dialog" onClick={() => show(event)}>
          {eventTime(event.event_time!)}
        </Anchor>
      ),
    },
    ...(log.outcome
      ? [
          { title: "User", width: "13%", cell: (event: AuditEvent) => event.user_name },
          { title: "Outcome", width: 106, cell: (event: AuditEvent) => <Outcome log={log} event={event} /> },
        ]
      : []),
    ...log.summary.map(({ title, width, text }) => ({ title, width, cell: text })),
    { title: "Times", width: 72, right: true, cell: (event) => formatCount(event.event_count!) },
  ];

  const next = page.isPlaceholderData ? undefined : page.data?.next;
  const before = cursors.length * PAGE_EVENTS;
  const turn = (label: string, to: Cursor[] | undefined, icon: object): ReactNode => (
    <Button
      variant="default"
      size="xs"
      {...icon}
      aria-disabled={!to}
      data-disabled={!to || undefined}
      onClick={() => to && setTrail({ question, cursors: to })}
    >
      {label}
    </Button>
  );
  return (
    <>
      <Group gap="xs">
        <Text c="dimmed" mr="auto">
          {log.description}
        </Text>
        <Text c="dimmed" role="status">
          {page.isFetching
            ? "Loading"
            : !!page.data?.events.length &&
              `Rows ${formatCount(before + 1)} to ${formatCount(before + page.data.events.length)}`}
        </Text>
        {turn("Newer", before > 0 ? cursors.slice(0, -1) : undefined, {
          leftSection: <ChevronLeft size={14} />,
        })}
        {turn("Older", next && [...cursors, next], { rightSection: <ChevronRight size={14} /> })}
      </Group>
      <Loaded query={page}>
        {({ events }) => (
          <DataTable
            label={log.label}
            columns={columns}
            rows={events}
            rowKey={(_, index) => index}
            empty={
              <Empty icon={ScrollText} title="No events">
                None in this time range passes the filters.
              </Empty>
            }
          />
        )}
      </Loaded>
      <Drawer opened={isDetailed} onClose={details.close} title="Event" size="lg">
        {chosen && <EventDetails log={log} event={chosen} />}
      </Drawer>
    </>
  );
}
