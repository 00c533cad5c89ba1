import { Anchor, Box, Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Link } from "react-router";

import classes from "./Page.module.css";

export interface PageProps {
  title: string;
  description?: ReactNode;
  /** The page that this one lies under. */
  parent?: { label: string; to: string };
  /** Buttons, at the right of the title. */
  actions?: ReactNode;
  /** `narrow` suits a form. With `fill`, the children get the rest of the window, and scroll by themselves. */
  layout?: "narrow" | "wide" | "fill";
  children: ReactNode;
}

export function Page({
  title,
  description,
  parent,
  actions,
  layout = "wide",
  children,
}: PageProps): ReactNode {
  useDocumentTitle(`${title} · Tarn`);
  return (
    <Box className={classes.page} data-layout={layout}>
      <header className={classes.header}>
        {parent && (
          <>
            <Anchor component={Link} to={parent.to} c="dimmed" truncate flex="none" maw="35%">
              {parent.label}
            </Anchor>
            <Text c="dimmed" aria-hidden>
              /
            </Text>
          </>
        )}
        <Title order={1} className={classes.title}>
          {title}
        </Title>
        <Group gap="xs" ml="auto" wrap="nowrap">
          {actions}
        </Group>
      </header>
      <div className={classes.scroller}>
        <Stack className={classes.body}>
          {description && <Text c="dimmed">{description}</Text>}
          {children}
        </Stack>
      </div>
    </Box>
  );
}
