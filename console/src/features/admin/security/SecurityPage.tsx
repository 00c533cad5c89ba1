import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useParams, useSearchParams } from "react-router";

import type { Kind } from "@/api/resources";
import { NotFound } from "@/components/NotFound";
import { Page } from "@/components/Page";

import type { KindPage } from "../frame/kind-page";
import { PageTabs } from "../frame/PageTabs";
import { NewButton, ResourceList } from "../frame/ResourceList";
import { ResourcePages } from "../frame/ResourcePages";
import { ACCESS_POLICIES } from "./access-policies";
import { MASKING_POLICIES } from "./masking-policies";
import { ROW_FILTER_POLICIES } from "./row-filter-policies";
import { ViewAsUser } from "./ViewAsUser";

interface Tab {
  label: string;
  path: string;
  description: string;
  content: ReactNode;
  actions?: ReactNode;
  /** Takes the whole page, for one policy. */
  form?: ReactNode;
}

function policyTab<K extends Kind>(label: string, page: KindPage<K>): Tab {
  return {
    label,
    path: page.path,
    description: page.description,
    content: <ResourceList page={page} />,
    actions: <NewButton {...page} />,
    form: <ResourcePages page={page} />,
  };
}

const TABS: Tab[] = [
  policyTab("Access", ACCESS_POLICIES),
  policyTab("Masking", MASKING_POLICIES),
  policyTab("Row filters", ROW_FILTER_POLICIES),
  {
    label: "View as user",
    path: "/admin/security/view-as-user",
    description: "Admins are exempt from policies, so try them here. The audit log records each look.",
    content: <ViewAsUser />,
  },
];

export function SecurityPage(): ReactNode {
  const { tab: name = "access" } = useParams();
  const [search] = useSearchParams();
  const tab = TABS.find(({ path }) => path === `/admin/security/${name}`);
  if (!tab) return <NotFound />;
  if (tab.form && (search.has("new") || search.get("name"))) return tab.form;
  return (
    <Page title="Data security" actions={tab.actions}>
      <PageTabs tabs={TABS} current={tab.path}>
        <Text c="dimmed">{tab.description}</Text>
        {tab.content}
      </PageTabs>
    </Page>
  );
}
