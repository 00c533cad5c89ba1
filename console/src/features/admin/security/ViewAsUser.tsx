import { Box, Button, Group, Paper } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ScanEye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation, useSearchParams } from "react-router";

import { api, request } from "@/api/client";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Section";
import { ResultGrid } from "@/features/results/ResultGrid";
import { countOf } from "@/lib/format";
import { quoteName } from "@/lib/sql-text";

import { NameInput, useNamesOf } from "../fields/names";
import { Explanation, Notices } from "./Explanation";
import { useSuggestions } from "./policy-parts";

/** The most that the server gives. */
const PREVIEW_ROWS = 100;

const LABELS = { user: "User", catalog: "Catalog", database: "Database", table: "Table" };
const PARTS = Object.keys(LABELS) as (keyof typeof LABELS)[];

type Question = Record<keyof typeof LABELS, string>;

interface AnswerProps {
  user: string;
  /** As SQL spells it. */
  table: string;
  /** Another one asks again. */
  visit: string;
}

// Each answer is audited, and one from before a change of policy would mislead.
const ASKED_ONCE = { gcTime: 0, staleTime: Infinity };

function Preview({ user, table, visit }: AnswerProps): ReactNode {
  const preview = useQuery({
    ...ASKED_ONCE,
    queryKey: ["access-preview", user, table, visit],
    queryFn: ({ signal }) => request(api.POST("/access/preview", { body: { user, table }, signal })),
  });
  const count = preview.data?.rows.length;
  const isPartial = count === PREVIEW_ROWS;
  const extent = isPartial ? `the first ${count} rows` : count != null && countOf(count, "row");
  return (
    <Section title="Rows" description={`What ${user} gets${extent ? `: ${extent}` : ""}.`}>
      <Paper withBorder h={260} style={{ overflow: "hidden" }}>
        <Loaded query={preview}>
          {({ columns, rows }) => (
            <ResultGrid label="Rows" columns={columns} rows={rows} partial={isPartial} />
          )}
        </Loaded>
      </Paper>
    </Section>
  );
}

function Answer(props: AnswerProps): ReactNode {
  const { user, table, visit } = props;
  const explanation = useQuery({
    ...ASKED_ONCE,
    queryKey: ["access-explanation", user, table, visit],
    queryFn: ({ signal }) =>
      request(api.GET("/access/explain", { params: { query: { user, table } }, signal })),
  });
  return (
    <Loaded query={explanation}>
      {(access) => (
        <>
          <Notices access={access} />
          {access.visible && <Preview {...props} />}
          <Explanation access={access} />
        </>
      )}
    </Loaded>
  );
}

function QuestionForm({ asked, onAsk }: { asked: Question; onAsk: (question: Question) => void }): ReactNode {
  const [typed, setTyped] = useState(asked);
  // Going back in the browser's history asks another question.
  const [seen, setSeen] = useState(asked);
  if (PARTS.some((part) => seen[part] !== asked[part])) {
    setSeen(asked);
    setTyped(asked);
  }
  const suggestions = { user: useNamesOf("User"), ...useSuggestions(typed) };
  return (
    <Box
      component="form"
      maw={980}
      onSubmit={(event) => {
        event.preventDefault();
        onAsk(typed);
      }}
    >
      <Group gap="sm" align="flex-end" wrap="nowrap">
        {PARTS.map((part) => (
          <NameInput
            key={part}
            label={LABELS[part]}
            flex={1}
            required
            suggestions={suggestions[part]}
            value={typed[part]}
            onChange={(name) => setTyped({ ...typed, [part]: name })}
          />
        ))}
        <Button type="submit">Show access</Button>
      </Group>
    </Box>
  );
}

export function ViewAsUser(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const { key } = useLocation();
  const asked = Object.fromEntries(PARTS.map((part) => [part, search.get(part) ?? ""])) as Question;
  return (
    <>
      <QuestionForm asked={asked} onAsk={setSearch} />
      {PARTS.every((part) => asked[part]) ? (
        <Answer
          user={asked.user}
          table={quoteName([asked.catalog, asked.database, asked.table])}
          visit={key}
        />
      ) : (
        <Paper withBorder>
          <Empty icon={ScanEye} title="Choose a user and a table">
            See the rows that they get, what they may do, and which policy decided.
          </Empty>
        </Paper>
      )}
    </>
  );
}
