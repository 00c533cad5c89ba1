import { Paper, Text } from "@mantine/core";
import { Rows3 } from "lucide-react";
import type { ReactNode } from "react";

import { Empty } from "@/components/Empty";
import { ResultGrid } from "@/features/results/ResultGrid";
import { countOf } from "@/lib/format";
import type { TableName } from "@/lib/links";

import { useAbout } from "../statements";
import { Permitted } from "./Permitted";

const PREVIEW_ROWS = 200;

export function PreviewTab({ table }: { table: TableName }): ReactNode {
  const preview = useAbout(table, "preview", async (run, name) => {
    const { columns, rows } = await run(`SELECT * FROM ${name} LIMIT ${PREVIEW_ROWS + 1}`);
    return { columns, rows: rows.slice(0, PREVIEW_ROWS), partial: rows.length > PREVIEW_ROWS };
  });
  return (
    <Permitted query={preview}>
      {(data) =>
        data.rows.length === 0 ? (
          <Paper withBorder>
            <Empty icon={Rows3} title="No rows" />
          </Paper>
        ) : (
          <>
            <Text c="dimmed">
              {data.partial
                ? `${PREVIEW_ROWS} of its rows. Query it to see more.`
                : countOf(data.rows.length, "row")}
            </Text>
            <Paper withBorder flex={1} mih={0} style={{ overflow: "hidden" }}>
              <ResultGrid label="Preview" {...data} />
            </Paper>
          </>
        )
      }
    </Permitted>
  );
}
