import { Badge, Button, Group, Tabs } from "@mantine/core";
import { SquareTerminal } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";

import { ApiError } from "@/api/client";
import { type TableDescription, type TableKind, useColumns } from "@/api/names";
import { ErrorAlert } from "@/components/ErrorAlert";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { dataLink, type TableName } from "@/lib/links";

import { KINDS } from "../kinds";
import { worksheetOn } from "../statements";
import { UploadButton } from "../upload/UploadButton";
import { Comment } from "./Comment";
import { DdlTab } from "./DdlTab";
import { FilesTab } from "./FilesTab";
import { PartitionsTab } from "./PartitionsTab";
import { PreviewTab } from "./PreviewTab";
import { PropertiesTab } from "./PropertiesTab";
import { RefsTab } from "./RefsTab";
import { SchemaTab } from "./SchemaTab";
import { SnapshotsTab } from "./SnapshotsTab";
import classes from "./Table.module.css";

interface Tab {
  id: string;
  label: string;
  Content: ComponentType<{ table: TableDescription }>;
  /** By default all. */
  kinds?: TableKind[];
}

const TABS: Tab[] = [
  { id: "schema", label: "Schema", Content: SchemaTab },
  { id: "preview", label: "Preview", Content: PreviewTab },
  { id: "snapshots", label: "Snapshots", Content: SnapshotsTab, kinds: ["table"] },
  { id: "refs", label: "Branches and tags", Content: RefsTab, kinds: ["table"] },
  { id: "partitions", label: "Partitions", Content: PartitionsTab, kinds: ["table"] },
  { id: "files", label: "Files", Content: FilesTab, kinds: ["table"] },
  { id: "properties", label: "Properties", Content: PropertiesTab, kinds: ["table", "view", "files"] },
  { id: "ddl", label: "DDL", Content: DdlTab, kinds: ["table", "view", "files"] },
];

function TableTabs({ table }: { table: TableDescription }): ReactNode {
  const navigate = useNavigate();
  const wanted = useSearchParams()[0].get("tab");
  const tabs = TABS.filter(({ kinds }) => kinds?.includes(table.kind) ?? true);
  const shown = tabs.find(({ id }) => id === wanted) ?? tabs[0]!;
  return (
    <Tabs
      className={classes.tabs}
      value={shown.id}
      // Most tabs run a query, so passing over one does not open it.
      activateTabWithKeyboard={false}
      onChange={(tab) => void navigate(`${dataLink(table)}&tab=${tab}`, { replace: true })}
    >
      <Tabs.List aria-label="About the table">
        {tabs.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id} px="sm">
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={shown.id} value={shown.id} className={classes.tab} tabIndex={0}>
        <shown.Content table={table} />
      </Tabs.Panel>
    </Tabs>
  );
}

export function TablePage({ name }: { name: TableName }): ReactNode {
  const query = useColumns(name);
  const { catalog, database } = name;
  const gone = query.error instanceof ApiError && query.error.status === 404;
  const table = gone ? undefined : query.data;
  const actions = table && (
    <>
      {table.kind === "table" && table.permissions.includes("insert") && <UploadButton place={table} />}
      <Button component={Link} {...worksheetOn(table)} leftSection={<SquareTerminal />}>
        Query
      </Button>
    </>
  );
  const parent = { label: `${catalog}.${database}`, to: dataLink({ catalog, database }) };
  return (
    <Page title={table?.table ?? name.table} parent={parent} actions={actions} layout="fill">
      {gone ? (
        <ErrorAlert error={query.error} />
      ) : (
        <Loaded query={query}>
          {(loaded) => (
            <>
              <Group gap="sm" align="flex-start" wrap="nowrap" mb={-6}>
                <Badge flex="none">{KINDS[loaded.kind].label}</Badge>
                <Comment table={loaded} text={loaded.comment} />
              </Group>
              <TableTabs table={loaded} />
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}
