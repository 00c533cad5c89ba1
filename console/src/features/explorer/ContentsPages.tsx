// The pages above a table: all catalogs, a catalog, and a database.

import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Database, Library, type LucideIcon, Plus, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { type ListedTable, SYSTEM_CATALOG, useCatalogs, useDatabases, useTables } from "@/api/names";
import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { dataLink } from "@/lib/links";
import { useDomain, useMe } from "@/session/context";

import classes from "./Explorer.module.css";
import { KINDS } from "./kinds";
import { NewDatabaseDialog } from "./NewDatabaseDialog";
import { PagedTable } from "./PagedTable";
import { UploadButton } from "./upload/UploadButton";

function nameLink(Icon: LucideIcon, name: string, to: string): ReactNode {
  return (
    <Link to={to} className={classes.link} title={name}>
      <Icon size={14} />
      <Text span inherit truncate>
        {name}
      </Text>
    </Link>
  );
}

export function CatalogsPage(): ReactNode {
  const { admin } = useMe();
  const { holds } = useDomain();
  const catalogs = useCatalogs();
  const held = catalogs.data?.filter(holds) ?? [];
  const empty = (
    <Empty icon={Library} title="No catalogs">
      {admin
        ? "Add a catalog to this domain in the admin portal."
        : "Ask an admin to add you to a domain that has one."}
    </Empty>
  );
  const columns = [
    { title: "Catalog", cell: (name: string) => nameLink(Library, name, dataLink({ catalog: name })) },
  ];
  return (
    <Page title="Data explorer" actions={held.length > 0 && <UploadButton place={{}} />}>
      <Loaded query={catalogs}>
        {() => <PagedTable label="Catalogs" columns={columns} rows={held} nameOf={String} empty={empty} />}
      </Loaded>
    </Page>
  );
}

export function CatalogPage({ catalog }: { catalog: string }): ReactNode {
  const databases = useDatabases(catalog);
  const [creating, { open, close }] = useDisclosure();
  const actions = databases.data && catalog !== SYSTEM_CATALOG && (
    <>
      <Button variant="default" leftSection={<Plus />} onClick={open}>
        New database
      </Button>
      <UploadButton place={{ catalog }} />
    </>
  );
  const empty = (
    <Empty icon={Database} title="No databases">
      Tables live in databases. Those that you may see are listed here.
    </Empty>
  );
  const cell = (database: string): ReactNode => nameLink(Database, database, dataLink({ catalog, database }));
  return (
    <Page title={catalog} parent={{ label: "Catalogs", to: dataLink({}) }} actions={actions}>
      <Loaded query={databases}>
        {(rows) => (
          <PagedTable
            label="Databases"
            columns={[{ title: "Database", cell }]}
            rows={rows}
            nameOf={String}
            empty={empty}
          />
        )}
      </Loaded>
      <NewDatabaseDialog catalog={catalog} opened={creating} onClose={close} />
    </Page>
  );
}

export function DatabasePage({ catalog, database }: { catalog: string; database: string }): ReactNode {
  const tables = useTables(catalog, database);
  const columns: DataColumn<ListedTable>[] = [
    {
      title: "Table",
      cell: ({ name, kind }) =>
        nameLink(KINDS[kind].icon, name, dataLink({ catalog, database, table: name })),
    },
    { title: "Kind", width: 160, cell: ({ kind }) => KINDS[kind].label },
  ];
  const empty = (
    <Empty icon={Table2} title="No tables">
      Upload a file to make one, or run CREATE TABLE in the SQL editor.
    </Empty>
  );
  return (
    <Page
      title={database}
      parent={{ label: catalog, to: dataLink({ catalog }) }}
      actions={tables.data && catalog !== SYSTEM_CATALOG && <UploadButton place={{ catalog, database }} />}
    >
      <Loaded query={tables}>
        {(rows) => (
          <PagedTable
            label="Tables"
            columns={columns}
            rows={rows}
            nameOf={({ name }) => name}
            empty={empty}
          />
        )}
      </Loaded>
    </Page>
  );
}
