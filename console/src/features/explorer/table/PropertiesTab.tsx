import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";

import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { Section } from "@/components/Section";
import type { TableName } from "@/lib/links";

import { PagedTable } from "../PagedTable";
import { useAbout } from "../statements";
import { type Pair, sectionOf } from "./details";
import { Permitted } from "./Permitted";
import classes from "./Table.module.css";

/** The page shows these in other places. */
const SHOWN_ELSEWHERE = ["Name", "Table Properties", "View Properties", "View Text"];

const COLUMNS: DataColumn<Pair>[] = [
  { title: "Name", width: "32%", cell: ([name]) => name },
  { title: "Value", cell: ([, value]) => <div className={classes.type}>{value}</div> },
];

function pairs(title: string, rows: Pair[]): ReactNode {
  const empty = <Empty icon={SlidersHorizontal} title={`No ${title.toLowerCase()}`} />;
  return (
    <Section title={title}>
      <PagedTable label={title} columns={COLUMNS} rows={rows} nameOf={([name]) => name} empty={empty} />
    </Section>
  );
}

export function PropertiesTab({ table }: { table: TableName }): ReactNode {
  const query = useAbout(table, "properties", async (run, name) => {
    const [described, { rows }] = await Promise.all([
      run(`DESCRIBE TABLE EXTENDED ${name}`),
      run(`SHOW TBLPROPERTIES ${name}`),
    ]);
    const details = ["Table", "View"].flatMap((kind) =>
      sectionOf(described, `# Detailed ${kind} Information`),
    );
    return {
      details: details.filter(([key, value]) => value && !SHOWN_ELSEWHERE.includes(key)),
      properties: rows.map(([key, value]): Pair => [key ?? "", value ?? ""]),
    };
  });
  return (
    <Permitted query={query}>
      {({ details, properties }) => (
        <>
          {pairs("Properties", properties)}
          {pairs("Details", details)}
        </>
      )}
    </Permitted>
  );
}
