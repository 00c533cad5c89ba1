import { Anchor, Badge, Table } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { CodeBlock } from "@/components/CodeBlock";
import { formatCount } from "@/lib/format";
import { queryLink } from "@/lib/links";

import { eventTime } from "./events";
import type { AuditEvent, AuditLog } from "./logs";

interface EventProps {
  log: AuditLog;
  event: AuditEvent;
}

export function Outcome({ log: { outcome }, event }: EventProps): ReactNode {
  if (!outcome) return null;
  const isGood = event[outcome.column] === "true";
  return <Badge color={isGood ? "green" : "red"}>{isGood ? outcome.good : outcome.bad}</Badge>;
}

export function EventDetails({ log, event }: EventProps): ReactNode {
  const shown = (column: string, value: string): ReactNode => {
    if (column === log.outcome?.column) return <Outcome log={log} event={event} />;
    if (column.endsWith("event_time")) return eventTime(value);
    if (column === "event_count") return formatCount(value);
    if (column !== "query_id") return value;
    return (
      <Anchor component={Link} to={queryLink(value)}>
        {value}
      </Anchor>
    );
  };
  const fields = Object.entries({ event_time: "Time", ...log.fields, event_count: "Times" });
  return (
    <>
      <Table layout="fixed" horizontalSpacing={0} mb="md">
        <Table.Tbody>
          {fields.map(
            ([column, title]) =>
              event[column] != null &&
              column !== "difference" && (
                <Table.Tr key={column}>
                  <Table.Th scope="row" w={140} fw={400} c="dimmed">
                    {title}
                  </Table.Th>
                  <Table.Td className="tarn-wrap">{shown(column, event[column])}</Table.Td>
                </Table.Tr>
              ),
          )}
        </Table.Tbody>
      </Table>
      {event.difference && <CodeBlock label="Difference">{event.difference}</CodeBlock>}
    </>
  );
}
