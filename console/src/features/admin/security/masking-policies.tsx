import { Select } from "@mantine/core";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";

import type { Resource } from "@/api/resources";
import { Section } from "@/components/Section";

import { ItemList } from "../fields/ItemList";
import { Row } from "../fields/layout";
import { DescriptionField, INPUT_LOOK, LinesField } from "../fields/simple";
import { useSetAside } from "../fields/use-set-aside";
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

type MaskType = Resource<"MaskingPolicy">["masks"][number]["type"];

const MASKS: Record<MaskType, { label: string; hint: string }> = {
  redact: { label: "Redact", hint: "Ab-12345 becomes Xx-nnnnn. For text and integers; others are NULL." },
  "show-last-4": {
    label: "Show last 4",
    hint: "Ab-12345 becomes xx-x2345. For text and integers; others are NULL.",
  },
  "show-first-4": {
    label: "Show first 4",
    hint: "Ab-12345 becomes Ab-1xxxx. For text and integers; others are NULL.",
  },
  hash: { label: "Hash", hint: "SHA-256 without salt, so it still joins. For text; others are NULL." },
  year: { label: "Year only", hint: "2024-07-19 becomes 2024-01-01. For dates and times; others are NULL." },
  null: { label: "Null", hint: "Every value becomes NULL." },
  none: { label: "No mask", hint: "These people see the real values." },
  custom: { label: "Custom", hint: "The expression gives what they see." },
};

function MaskFields({ path }: { path: string }): ReactNode {
  const { value: type = "redact", set, error } = useField<MaskType>(`${path}.type`);
  const setAside = useSetAside();
  const pathsOf = (one: MaskType): string[] => (one === "custom" ? [`${path}.expression`] : []);
  return (
    <>
      <RulePeople path={path} />
      <Row>
        <Select<MaskType>
          {...INPUT_LOOK}
          label="Mask"
          description={MASKS[type].hint}
          data-field={`${path}.type`}
          data={Object.entries(MASKS).map(([value, { label }]) => ({ value: value as MaskType, label }))}
          value={type}
          error={error}
          onChange={(next) => {
            if (!next) return;
            setAside(pathsOf(type), pathsOf(next));
            set(next);
          }}
        />
        {type === "custom" ? (
          <LinesField
            path={`${path}.expression`}
            label="Expression"
            placeholder="concat('***', right(card, 2))"
            description={EXPRESSION_HINT}
            isCode
            required
          />
        ) : (
          <div />
        )}
      </Row>
    </>
  );
}

function MaskingFields(): ReactNode {
  return (
    <>
      <DescriptionField />
      <TargetFields withColumn />
      <Section title="Masks" description={FIRST_RULE_WINS}>
        <ItemList path="masks" title="Rule" addLabel="Add rule" blank={{ type: "redact" }} isOrdered>
          {(path) => <MaskFields path={path} />}
        </ItemList>
      </Section>
      <ValidityFields />
    </>
  );
}

export const MASKING_POLICIES: KindPage<"MaskingPolicy"> = {
  kind: "MaskingPolicy",
  path: "/admin/security/masking",
  title: "Masking policies",
  noun: ["masking policy", "masking policies"],
  icon: EyeOff,
  description:
    "A mask hides the values of one column. Of several policies for it, the first by name goes first.",
  columns: [
    {
      title: "Column",
      cell: ({ resource: { catalog, database, table, column } }) =>
        [catalog, database, table, column].join("."),
    },
    {
      title: "Masks",
      cell: ({ masks }) => masks.map((mask) => `${peopleText(mask)}: ${MASKS[mask.type].label}`).join("; "),
    },
    STATUS_COLUMN,
  ],
  blank: { masks: [{ type: "redact" }] },
  Fields: MaskingFields,
  deletion: "Whoever it masks the column for sees the real values, unless another policy hides them.",
};
