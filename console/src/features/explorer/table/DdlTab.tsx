import type { ReactNode } from "react";

import { CodeBlock } from "@/components/CodeBlock";
import type { TableName } from "@/lib/links";

import { useAbout } from "../statements";
import { Permitted } from "./Permitted";

export function DdlTab({ table }: { table: TableName }): ReactNode {
  const query = useAbout(table, "ddl", (run, name) => run(`SHOW CREATE TABLE ${name}`));
  return (
    <Permitted query={query}>
      {({ rows }) => <CodeBlock label="Statement">{rows[0]?.[0] ?? ""}</CodeBlock>}
    </Permitted>
  );
}
