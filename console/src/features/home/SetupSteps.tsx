import { Button, Group, Paper, Text, ThemeIcon } from "@mantine/core";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { useResources } from "@/api/resources";
import { Section } from "@/components/Section";

import classes from "./Home.module.css";

interface Step {
  title: string;
  text: string;
  action: string;
  to: string;
  done: boolean;
}

function useSteps(): Step[] | undefined {
  const catalogs = useResources("Catalog").data;
  const users = useResources("User").data;
  const domains = useResources("Domain").data;
  const policies = useResources("AccessPolicy").data;
  if (!catalogs || !users || !domains || !policies) return undefined;
  return [
    {
      title: "Connect your storage",
      text: "A catalog keeps its tables in a bucket. The built-in one, lakehouse, uses this server's disk.",
      action: "New catalog",
      to: "/admin/catalogs?new",
      // Whoever has put the built-in catalog into a domain has chosen it.
      done:
        catalogs.some(({ name }) => name !== "lakehouse") || domains.some((each) => each.catalogs?.length),
    },
    {
      title: "Add people",
      text: "Each gets a user, and can be in groups.",
      action: "New user",
      to: "/admin/users?new",
      done: users.length > 1,
    },
    {
      title: "Make a domain",
      text: "A domain is a team: its members see its catalogs.",
      action: "New domain",
      to: "/admin/domains?new",
      done: domains.length > 0,
    },
    {
      title: "Grant access",
      text: "Only admins reach data until a policy allows it.",
      action: "New access policy",
      to: "/admin/security/access?new",
      done: policies.length > 0,
    },
  ];
}

/** What an admin has yet to do before others can work. Nothing once all is done. */
export function SetupSteps(): ReactNode {
  const steps = useSteps();
  const next = steps?.find(({ done }) => !done);
  if (!steps || !next) return null;
  return (
    <Section title="Set Tarn up for your team">
      <Paper withBorder component="ol" className={classes.steps}>
        {steps.map((step, index) => (
          <Group component="li" key={step.title} aria-current={step === next && "step"} wrap="nowrap" p="sm">
            <ThemeIcon
              radius="xl"
              variant="light"
              color={step.done ? "green" : step === next ? "lake" : "gray"}
            >
              {step.done ? <Check role="img" aria-label="Done" /> : index + 1}
            </ThemeIcon>
            <div>
              <Text fw={500}>{step.title}</Text>
              <Text c="dimmed">{step.text}</Text>
            </div>
            {!step.done && (
              <Button
                component={Link}
                to={step.to}
                variant={step === next ? "filled" : "default"}
                ml="auto"
                flex="none"
              >
                {step.action}
              </Button>
            )}
          </Group>
        ))}
      </Paper>
    </Section>
  );
}
