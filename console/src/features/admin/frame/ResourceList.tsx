import { Anchor, Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link } from "react-router";

import { type Kind, type Resource, useResources } from "@/api/resources";
import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";

import { type KindPage, resourceLink } from "./kind-page";
import { SearchableTable } from "./SearchableTable";

export function NameLink({ path, name }: { path: string; name: string }): ReactNode {
  return (
    <Anchor component={Link} to={resourceLink(path, name)} fw={500} title={name}>
      {name}
    </Anchor>
  );
}

export function NewButton({ path, noun }: { path: string; noun: [string, string] }): ReactNode {
  return (
    <Button component={Link} to={`${path}?new`} leftSection={<Plus />}>
      New {noun[0]}
    </Button>
  );
}

export function ResourceList<K extends Kind>({ page }: { page: KindPage<K> }): ReactNode {
  const all = useResources(page.kind);
  const rows = useMemo(() => all.data?.filter((row) => page.includes?.(row) ?? true) ?? [], [all.data, page]);
  const columns: DataColumn<Resource<K>>[] = [
    { title: "Name", width: "22%", cell: ({ name }) => <NameLink path={page.path} name={name} /> },
    ...page.columns,
  ];
  const empty = (
    <Empty icon={page.icon} title={`No ${page.noun[1]} yet`}>
      Choose “New {page.noun[0]}” to add the first.
    </Empty>
  );
  return (
    <Loaded query={all}>
      {() => (
        <SearchableTable label={page.title} noun={page.noun} columns={columns} rows={rows} empty={empty} />
      )}
    </Loaded>
  );
}
