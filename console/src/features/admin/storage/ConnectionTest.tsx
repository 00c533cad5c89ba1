import { Alert, Badge, Button, Loader, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { PlugZap, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

import { api, request } from "@/api/client";
import type { Schemas } from "@/api/types";
import { Section } from "@/components/Section";

import { type Draft, isSame, withValue } from "../frame/draft";
import { useFormState } from "../frame/form-context";
import { asInput } from "../frame/store";
import classes from "./Storage.module.css";

const OUTCOMES = {
  passed: <Badge color="green">Passed</Badge>,
  failed: <Badge color="red">Failed</Badge>,
  skipped: <Badge>Skipped</Badge>,
};

function Report({ checks, warnings }: Schemas["ConnectionReport"]): ReactNode {
  const report = useRef<HTMLDivElement>(null);
  useEffect(() => void report.current?.scrollIntoView({ block: "center" }), []);
  return (
    <Stack ref={report} gap="xs">
      <ul className={classes.checks} aria-label="Checks">
        {checks.map(({ name, outcome, detail }) => (
          <li key={name}>
            <Text fw={500}>{name}</Text> {OUTCOMES[outcome]} <Text className="tarn-wrap">{detail}</Text>
          </li>
        ))}
      </ul>
      {warnings.map((warning) => (
        <Alert key={warning} color="yellow" icon={<TriangleAlert />} className="tarn-wrap">
          {warning}
        </Alert>
      ))}
    </Stack>
  );
}

interface ConnectionTestProps {
  route: "/catalog-tests" | "/bucket-tests";
  description: string;
}

/** Tries the draft, saved or not. The report goes as soon as the draft is another. */
export function ConnectionTest({ route, description }: ConnectionTestProps): ReactNode {
  const { draft, report } = useFormState();
  const settings = withValue(draft, "version", undefined);
  const test = useMutation({
    gcTime: 0,
    mutationFn: (tested: Draft) => request(api.POST(route, { body: asInput(tested) })),
    onMutate: () => report(null),
    onError: report,
  });
  const button = (
    <Button
      variant="default"
      flex="none"
      leftSection={test.isPending ? <Loader size={16} /> : <PlugZap />}
      aria-busy={test.isPending}
      onClick={(event) => event.currentTarget.form?.reportValidity() && test.mutate(settings)}
    >
      Test connection
    </Button>
  );
  return (
    <Section title="Connection" description={description} actions={button}>
      <div aria-live="polite">
        {test.data && isSame(test.variables, settings) && <Report {...test.data} />}
      </div>
    </Section>
  );
}
