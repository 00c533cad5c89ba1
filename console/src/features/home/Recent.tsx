import { Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { FileCode, History } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { allPages, api, request } from "@/api/client";
import { PAGE_CLIENT } from "@/api/queries";
import type { Query, Schemas } from "@/api/types";
import { type DataColumn, DataTable } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Section";
import { formatTime } from "@/lib/format";
import { queryLink } from "@/lib/links";
import { useDomain, useMe } from "@/session/context";

const SHOWN = 6;

const WORKSHEET_COLUMNS: DataColumn<Schemas["WorksheetSummary"]>[] = [
  {
    title: "Name",
    cell: ({ id, name }) => (
      <Anchor component={Link} to={`/sql/${id}`}>
        {name}
      </Anchor>
    ),
  },
  { title: "Changed", width: 160, cell: ({ updated }) => formatTime(updated) },
];

const QUERY_COLUMNS: DataColumn<Query>[] = [
  {
    title: "Statement",
    cell: ({ id, sql }) => (
      <Anchor component={Link} to={queryLink(id)} ff="monospace" size="xs">
        {sql.slice(0, 200).trim() || id}
      </Anchor>
    ),
  },
  { title: "Submitted", width: 160, cell: ({ submitted }) => formatTime(submitted) },
];

export function RecentWorksheets(): ReactNode {
  const domain = useDomain().domain?.name ?? "";
  const worksheets = useQuery({
    queryKey: ["home", "worksheets", domain],
    queryFn: async () => {
      const all = await allPages((pageToken) =>
        request(api.GET("/worksheets", { params: { query: { domain, pageSize: 1000, pageToken } } })),
      );
      return all.sort((a, b) => b.updated.localeCompare(a.updated)).slice(0, SHOWN);
    },
  });
  const empty = (
    <Empty icon={FileCode} title="No worksheets yet">
      What you type in the SQL editor is saved as one.
    </Empty>
  );
  return (
    <Section title="Recent worksheets">
      <Loaded query={worksheets}>
        {(rows) => (
          <DataTable
            label="Worksheets"
            columns={WORKSHEET_COLUMNS}
            rows={rows}
            rowKey={({ id }) => id}
            empty={empty}
          />
        )}
      </Loaded>
    </Section>
  );
}

export function RecentQueries(): ReactNode {
  const query = { user: useMe().name, exceptClient: PAGE_CLIENT, pageSize: SHOWN };
  const queries = useQuery({
    queryKey: ["home", "queries"],
    queryFn: () => request(api.GET("/queries", { params: { query } })),
  });
  const empty = (
    <Empty icon={History} title="No queries yet">
      Those from your SQL clients show here too.
    </Empty>
  );
  return (
    <Section title="Your recent queries">
      <Loaded query={queries}>
        {({ items }) => (
          <DataTable
            label="Queries"
            columns={QUERY_COLUMNS}
            rows={items}
            rowKey={({ id }) => id}
            empty={empty}
          />
        )}
      </Loaded>
    </Section>
  );
}
