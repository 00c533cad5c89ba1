import { Button, Menu, Text } from "@mantine/core";
import { Boxes, Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";

import { useResources } from "@/api/resources";
import { type DataColumn, DataTable } from "@/components/DataTable";
import { IconButton } from "@/components/IconButton";
import { Section } from "@/components/Section";

import { FieldGroup } from "../fields/layout";
import { PeopleFields } from "../fields/names";
import { DescriptionField } from "../fields/simple";
import { useField } from "../frame/form-context";
import type { KindPage } from "../frame/kind-page";
import { hasName, isSameName, peopleText, withName, withoutName } from "../frame/names";

function DomainCatalogs(): ReactNode {
  const { value: names = [], set } = useField<string[]>("catalogs");
  const all = useResources("Catalog");
  const addButton = useRef<HTMLButtonElement>(null);
  const others = all.data?.filter(({ name }) => !hasName(names, name));
  const remove = (name: string): void => {
    set(withoutName(names, name));
    addButton.current?.focus();
  };
  const columns: DataColumn<string>[] = [
    { title: "Name", width: "35%", cell: (name) => name },
    {
      title: "Location",
      cell: (name) => {
        const catalog = all.data?.find((other) => isSameName(other.name, name));
        return catalog?.uri ?? catalog?.warehouse;
      },
    },
    {
      title: "Actions",
      untitled: true,
      width: 52,
      cell: (name) => <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(name)} />,
    },
  ];
  const add = (
    <Menu position="bottom-end" width={260}>
      <Menu.Target>
        <Button ref={addButton} variant="default" flex="none" leftSection={<Plus />}>
          Add catalog
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={320} style={{ overflowY: "auto" }}>
        {others?.map(({ name }) => (
          <Menu.Item key={name} className="tarn-wrap" onClick={() => set(withName(names, name))}>
            {name}
          </Menu.Item>
        ))}
        {!others?.length && (
          <Menu.Item disabled>
            {others ? "There is no other catalog" : (all.error?.message ?? "Loading")}
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
  const empty = (
    <Text c="dimmed" ta="center" p="md">
      No catalogs yet
    </Text>
  );
  return (
    <Section
      title="Catalogs"
      description="Members see these. Access policies say what they may do in them."
      actions={add}
    >
      <FieldGroup path="catalogs">
        <DataTable
          label="Catalogs"
          columns={columns}
          rows={names}
          rowKey={(_, index) => index}
          empty={empty}
        />
      </FieldGroup>
    </Section>
  );
}

function DomainFields(): ReactNode {
  return (
    <>
      <DescriptionField />
      <DomainCatalogs />
      <Section title="Members">
        <PeopleFields path="members" />
      </Section>
      <Section title="Owners" description="They are members too, and may add and remove members.">
        <PeopleFields path="owners" withPublic={false} />
      </Section>
    </>
  );
}

export const DOMAINS: KindPage<"Domain"> = {
  kind: "Domain",
  path: "/admin/domains",
  title: "Domains",
  noun: ["domain", "domains"],
  icon: Boxes,
  description: "A domain is a team's place to work. Its members see its catalogs, and share worksheets.",
  columns: [
    { title: "Description", cell: ({ description }) => description },
    { title: "Catalogs", cell: ({ catalogs }) => catalogs?.join(", ") },
    { title: "Members", cell: ({ members }) => peopleText(members) },
    { title: "Owners", width: "14%", cell: ({ owners }) => peopleText(owners) },
  ],
  blank: {},
  Fields: DomainFields,
  deletion:
    "Its members no longer see its catalogs, unless another of their domains has them. Its shared worksheets stay only for their owners and admins.",
};
