import { Alert, SimpleGrid, Text, ThemeIcon } from "@mantine/core";
import { Cable, Info, SquareTerminal, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { Page } from "@/components/Page";
import { useDomain, useMe } from "@/session/context";

import classes from "./Home.module.css";
import { RecentQueries, RecentWorksheets } from "./Recent";
import { SetupSteps } from "./SetupSteps";

const STARTS = [
  { to: "/sql", icon: SquareTerminal, title: "Write SQL", text: "In Spark's dialect or Trino's" },
  { to: "/data", icon: Table2, title: "Browse or upload data", text: "Tables, snapshots and files" },
  { to: "/connect", icon: Cable, title: "Use your own tools", text: "dbt, JDBC, ODBC, Python and Spark" },
];

export function HomePage(): ReactNode {
  const { admin } = useMe();
  const { domain } = useDomain();
  return (
    <Page title="Home" description={domain?.description}>
      {admin && <SetupSteps />}
      {!admin && !domain && (
        <Alert icon={<Info />} title="You are in no domain yet">
          People reach data through a domain. Ask an admin, or a domain's owner, to add you to one.
        </Alert>
      )}
      <SimpleGrid cols={{ base: 1, sm: 3 }} mb="xs">
        {STARTS.map(({ to, icon: Icon, title, text }) => (
          <Link key={to} to={to} className={classes.start}>
            <ThemeIcon variant="light" size={36}>
              <Icon size={18} />
            </ThemeIcon>
            <div>
              <Text fw={500}>{title}</Text>
              <Text c="dimmed">{text}</Text>
            </div>
          </Link>
        ))}
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <RecentWorksheets />
        <RecentQueries />
      </SimpleGrid>
    </Page>
  );
}
