import { Stack, Tabs } from "@mantine/core";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";

interface PageTabsProps {
  tabs: { label: string; path: string }[];
  /** The path of the one that `children` belong to. */
  current: string;
  children: ReactNode;
}

/** Tabs that each have an address. */
export function PageTabs({ tabs, current, children }: PageTabsProps): ReactNode {
  const navigate = useNavigate();
  return (
    <Tabs value={current} onChange={(path) => path && void navigate(path)} mt={-10}>
      <Tabs.List>
        {tabs.map(({ label, path }) => (
          <Tabs.Tab key={path} value={path}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={current} value={current} pt="md">
        <Stack>{children}</Stack>
      </Tabs.Panel>
    </Tabs>
  );
}
