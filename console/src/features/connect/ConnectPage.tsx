import { Anchor, Code, Group, Select, Stack, Tabs, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";

import { api, request } from "@/api/client";
import { SYSTEM_CATALOG, useCatalogs } from "@/api/names";
import { CodeBlock } from "@/components/CodeBlock";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { Section } from "@/components/Section";
import { useDomain, useMe } from "@/session/context";

import { type Recipe, recipes } from "./recipes";

const USES: Record<Recipe["protocol"], string> = {
  "Trino protocol": "Trino SQL, for dbt and most BI tools.",
  "Arrow Flight SQL": "Spark SQL. The fastest way for large results and for bulk ingest.",
  "PostgreSQL protocol": "Trino SQL, for ODBC and for tools that know only PostgreSQL.",
  "Iceberg REST":
    "For engines that read the files themselves. They need keys to the bucket: their own, or from the catalog.",
  "HTTP API": "Spark or Trino SQL, for scripts.",
};

function Recipes({ all }: { all: Recipe[] }): ReactNode {
  const protocols = [...new Set(all.map(({ protocol }) => protocol))];
  return (
    <Tabs defaultValue="0" keepMounted={false}>
      <Tabs.List aria-label="Protocol">
        {protocols.map((protocol, index) => (
          <Tabs.Tab key={protocol} value={String(index)}>
            {protocol}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {protocols.map((protocol, index) => (
        <Tabs.Panel key={protocol} value={String(index)} pt="md">
          <Stack>
            <Text>{USES[protocol]}</Text>
            {all
              .filter((recipe) => recipe.protocol === protocol)
              .map(({ client, hint, text }) => (
                <Section key={client} title={client} description={hint}>
                  <CodeBlock label={`Text for ${client}`}>{text}</CodeBlock>
                </Section>
              ))}
          </Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

export default function ConnectPage(): ReactNode {
  const { name: user } = useMe();
  const { holds } = useDomain();
  const server = useQuery({ queryKey: ["server"], queryFn: () => request(api.GET("/server")) });
  const catalogs = (useCatalogs().data ?? []).filter((name) => name !== SYSTEM_CATALOG && holds(name));
  const [chosen, choose] = useState<string | null>(null);
  const catalog = catalogs.find((name) => name === chosen) ?? catalogs[0] ?? "lakehouse";
  const url = new URL(".", document.baseURI).href.slice(0, -1);
  return (
    <Page title="Connect" layout="narrow">
      <Group justify="space-between" align="flex-end" wrap="nowrap" gap="xl">
        <Text c="dimmed">
          Every client gets the same data under the same policies.{" "}
          <Anchor component={Link} to="/account">
            Make an access token
          </Anchor>
          , and put it into the environment variable <Code>TARN_TOKEN</Code>.
        </Text>
        <Select label="Catalog" data={catalogs} value={catalog} onChange={choose} w={220} flex="none" />
      </Group>
      <Loaded query={server}>{(ports) => <Recipes all={recipes({ ...ports, url, user, catalog })} />}</Loaded>
    </Page>
  );
}
