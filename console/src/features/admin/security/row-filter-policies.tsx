import { Checkbox } from "@mantine/core";
import { Funnel } from "lucide-react";
import { type ReactNode, useRef } from "react";

import { Section } from "@/components/Section";

import { ItemList } from "../fields/ItemList";
import { DescriptionField, LinesField } from "../fields/simple";
import { useField } from "../frame/form-context";
import type { KindPage } from "../frame/kind-page";
import { peopleText } from "../frame/names";
import {
  EXPRESSION_HINT,
  FIRST_RULE_WINS,
  RulePeople,
  STATUS_COLUMN,
  TargetFields,
  ValidityFields,
} from "./policy-parts";

/** An empty filter exempts. That takes a tick here, so that one which was forgotten shows nobody all rows. */
function FilterFields({ path }: { path: string }): ReactNode {
  const { value: filter, set } = useField<string>(`${path}.filter`);
  const typed = useRef<string>(undefined);
  return (
    <>
      <RulePeople path={path} />
      <Checkbox
        label="They get all rows"
        checked={filter === ""}
        onChange={({ target: { checked } }) => {
          if (checked) typed.current = filter;
          set(checked ? "" : typed.current);
        }}
      />
      {filter !== "" && (
        <LinesField
          path={`${path}.filter`}
          label="Filter"
          placeholder="region = 'EU'"
          description={`They get the rows for which it is true. ${EXPRESSION_HINT}`}
          isCode
          required
        />
      )}
    </>
  );
}

function RowFilterFields(): ReactNode {
  return (
    <>
      <DescriptionField />
      <TargetFields />
      <Section title="Filters" description={FIRST_RULE_WINS}>
        <ItemList path="filters" title="Rule" addLabel="Add rule" blank={{}} isOrdered>
          {(path) => <FilterFields path={path} />}
        </ItemList>
      </Section>
      <ValidityFields />
    </>
  );
}

export const ROW_FILTER_POLICIES: KindPage<"RowFilterPolicy"> = {
  kind: "RowFilterPolicy",
  path: "/admin/security/row-filters",
  title: "Row filters",
  noun: ["row filter", "row filters"],
  icon: Funnel,
  description:
    "A row filter hides rows of one table. Of several policies for it, the first by name goes first.",
  columns: [
    {
      title: "Table",
      width: "26%",
      cell: ({ resource: { catalog, database, table } }) => [catalog, database, table].join("."),
    },
    {
      title: "Filters",
      cell: ({ filters }) =>
        filters.map((item) => `${peopleText(item)}: ${item.filter || "all rows"}`).join("; "),
    },
    STATUS_COLUMN,
  ],
  blank: { filters: [{}] },
  Fields: RowFilterFields,
  deletion: "Whoever it filters the table for gets all rows, unless another policy hides them.",
};
