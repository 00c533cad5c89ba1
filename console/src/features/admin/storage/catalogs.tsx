import { Badge } from "@mantine/core";
import { Library } from "lucide-react";
import type { ReactNode } from "react";

import { useResources } from "@/api/resources";
import { Section } from "@/components/Section";

import { Folded, Row } from "../fields/layout";
import { NamesField } from "../fields/names";
import { ChoiceField, NumberField, TextField } from "../fields/simple";
import { useField, useFormState } from "../frame/form-context";
import type { KindPage } from "../frame/kind-page";
import { hasName } from "../frame/names";
import { CatalogSignIn } from "./CatalogSignIn";
import { CATALOG_TYPES, type CatalogType, CatalogTypeCards } from "./CatalogTypeCards";
import { ConnectionTest } from "./ConnectionTest";
import { StorageFields } from "./StorageFields";

const TABLE_KINDS = [
  { value: "iceberg", label: "Iceberg" },
  { value: "hive", label: "Hive-style" },
];

const PLATFORM_KEYS = "Without them, S3 is reached with the server's own AWS settings.";

function AllowedLocations(): ReactNode {
  return (
    <NamesField
      path="allowedLocations"
      label="Allowed locations"
      description="Further places where tables may lie. Press Enter after each."
      isExact
    />
  );
}

function ManagedFields(): ReactNode {
  return (
    <>
      <Section title="Storage">
        <TextField
          path="warehouse"
          label="Warehouse"
          placeholder="s3://bucket/prefix"
          description="A bucket, a prefix in one, or a folder on the server. New tables go here."
          required
        />
        <StorageFields otherwise={PLATFORM_KEYS} canVend />
        <Folded title="More catalog settings" paths={["allowedLocations", "defaultTableKind"]}>
          <Row>
            <AllowedLocations />
            <ChoiceField
              path="defaultTableKind"
              label="Default kind of table"
              description="What CREATE TABLE makes when it does not say."
              choices={TABLE_KINDS}
            />
          </Row>
        </Folded>
      </Section>
      <ConnectionTest
        route="/catalog-tests"
        description="Lists the warehouse, then writes, reads and deletes one small object."
      />
    </>
  );
}

function OutsideFields({ type }: { type: CatalogType }): ReactNode {
  const isRest = type === "iceberg-rest";
  return (
    <>
      <Section title={CATALOG_TYPES[type].label}>
        <TextField
          path="uri"
          label="URI"
          placeholder={isRest ? "https://catalog.example.com/iceberg" : "thrift://metastore:9083"}
          description={isRest ? "The URL in front of /v1/config." : "Several may have commas between them."}
          required
        />
        {isRest && <CatalogSignIn />}
      </Section>
      <Section title="Storage">
        <TextField
          path="warehouse"
          label="Warehouse"
          placeholder="Optional"
          description={
            isRest ? "A name or a location, sent to the catalog as it is." : "New databases go here."
          }
        />
        <StorageFields otherwise={isRest ? "Without them, Tarn asks the catalog for keys." : PLATFORM_KEYS} />
        <Folded title="More catalog settings" paths={["allowedLocations", "timeoutSeconds", "caFile"]}>
          <AllowedLocations />
          <Row>
            <NumberField path="timeoutSeconds" label="Timeout in seconds" placeholder="10" />
            {isRest ? (
              <TextField
                path="caFile"
                label="Catalog's certificate authorities"
                placeholder="A PEM file on the server"
              />
            ) : (
              <div />
            )}
          </Row>
        </Folded>
      </Section>
      <ConnectionTest
        route="/catalog-tests"
        description="Signs in, reaches a table, and tries the warehouse."
      />
    </>
  );
}

function CatalogFields(): ReactNode {
  const { stored } = useFormState();
  const { value: type = "managed" } = useField<CatalogType>("type");
  return (
    <>
      {!stored && <CatalogTypeCards />}
      {type === "managed" ? <ManagedFields /> : <OutsideFields key={type} type={type} />}
    </>
  );
}

function DomainsOf({ catalog }: { catalog: string }): ReactNode {
  const domains = useResources("Domain").data?.filter(({ catalogs }) => hasName(catalogs, catalog));
  const text = domains?.map(({ name }) => name).join(", ");
  return text === "" ? <Badge>In no domain</Badge> : <span title={text}>{text}</span>;
}

export const CATALOGS: KindPage<"Catalog"> = {
  kind: "Catalog",
  path: "/admin/catalogs",
  title: "Catalogs",
  noun: ["catalog", "catalogs"],
  icon: Library,
  description: "A catalog holds databases and tables. People see it once it is in one of their domains.",
  columns: [
    { title: "Type", width: 130, cell: ({ type }) => CATALOG_TYPES[type].label },
    { title: "Location", cell: ({ uri, warehouse }) => uri ?? warehouse },
    { title: "Endpoint", cell: ({ storage }) => storage?.endpoint },
    { title: "Domains", width: "18%", cell: ({ name }) => <DomainsOf catalog={name} /> },
  ],
  blank: { type: "managed" },
  Fields: CatalogFields,
  deletion: "Tarn forgets the catalog and its keys. No file is deleted, and nothing in an outside catalog.",
};
