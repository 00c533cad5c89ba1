import { Button, Text } from "@mantine/core";
import { SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";

import type { Query } from "@/api/types";
import { CodeBlock } from "@/components/CodeBlock";
import { ErrorAlert } from "@/components/ErrorAlert";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { formatTime } from "@/lib/format";
import { newWorksheetLink } from "@/lib/links";

import { useRecord } from "./history-api";
import classes from "./History.module.css";
import { QueryFacts } from "./QueryFacts";
import { QueryOutcome } from "./QueryOutcome";

/** The history keeps 64 KiB of a statement, ending at a whole character. */
function isCut({ sql }: Query): boolean {
  return new TextEncoder().encode(sql).length > 64 * 1024 - 4;
}

function EditorButton({ query }: { query: Query }): ReactNode {
  const { sql, dialect, submitted } = query;
  const link = newWorksheetLink({ name: `Query of ${formatTime(submitted)}`, sql, dialect });
  return (
    <Button component={Link} {...link} variant="default" leftSection={<SquareTerminal />}>
      Open in the editor
    </Button>
  );
}

export function QueryDetail({ id }: { id: string }): ReactNode {
  const record = useRecord(id);
  const { search } = useLocation();
  return (
    <Page
      title="Query"
      parent={{ label: "Query history", to: `/history${search}` }}
      layout="fill"
      // A DELETE that has lost its WHERE must not be one click from running.
      actions={record.data && !isCut(record.data) && <EditorButton query={record.data} />}
    >
      <Loaded query={record}>
        {(query) => (
          <>
            <QueryFacts query={query} />
            <div className={classes.sql}>
              <CodeBlock label="Statement">{query.sql}</CodeBlock>
            </div>
            {isCut(query) && (
              <Text c="dimmed">
                Only the first 64 KiB of the statement are kept, so it cannot be opened in the editor.
              </Text>
            )}
            {query.error && (
              <ErrorAlert
                error={new Error(query.error.message)}
                title={query.error.code}
                color={query.state === "cancelled" ? "gray" : "red"}
                flex="none"
              />
            )}
            <QueryOutcome query={query} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
