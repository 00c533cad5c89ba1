import { Button, Group, Text } from "@mantine/core";
import { Boxes, Library } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Section } from "@/components/Section";
import { dataLink } from "@/lib/links";
import { useDomain, useMe } from "@/session/context";

import { resourceLink } from "./frame/kind-page";
import { DomainMembers } from "./people/DomainMembers";

export default function MembersPage(): ReactNode {
  const { admin } = useMe();
  const { domain } = useDomain();
  if (!domain) {
    return (
      <Page title="Members" layout="fill">
        <Empty icon={Boxes} title={admin ? "No domain is chosen" : "You are in no domain"}>
          {admin
            ? "Choose one at the top of the sidebar."
            : "An admin, or a domain's owner, can add you to one."}
        </Empty>
      </Page>
    );
  }
  const edit = admin && (
    <Button component={Link} to={resourceLink("/admin/domains", domain.name)} variant="default">
      Edit domain
    </Button>
  );
  return (
    <Page title={`Members of ${domain.name}`} description={domain.description} actions={edit} layout="narrow">
      <Section
        title="Catalogs"
        description="Members see these. Access policies say what they may do in them."
      >
        <Group gap="xs">
          {!domain.catalogs?.length && <Text>None yet. An admin can add them.</Text>}
          {domain.catalogs?.map((catalog, index) => (
            <Button
              key={index}
              component={Link}
              to={dataLink({ catalog })}
              variant="default"
              leftSection={<Library />}
            >
              {catalog}
            </Button>
          ))}
        </Group>
      </Section>
      <DomainMembers key={domain.name} domain={domain} />
    </Page>
  );
}
