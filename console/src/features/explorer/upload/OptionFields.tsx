import { Select, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";

import type { OptionField, Options } from "./options";

const DETECT = "detect";

interface OptionFieldsProps {
  fields: OptionField[];
  options: Options;
  /** By an option's key, or "other". */
  errorAt: (place: string) => string | undefined;
  onChange: (options: Options) => void;
}

export function OptionFields({ fields, options, errorAt, onChange }: OptionFieldsProps): ReactNode {
  const field = ({ key, label, choices, example }: OptionField): ReactNode => {
    const value = options.values[key] ?? "";
    const set = (next: string): void => onChange({ ...options, values: { ...options.values, [key]: next } });
    return choices ? (
      <Select
        key={key}
        label={label}
        data={[{ value: DETECT, label: "Detect" }, ...choices]}
        value={value || DETECT}
        error={errorAt(key)}
        onChange={(next) => set(next === DETECT ? "" : (next ?? ""))}
      />
    ) : (
      <TextInput
        key={key}
        label={label}
        placeholder={example}
        value={value}
        error={errorAt(key)}
        onChange={(event) => set(event.target.value)}
      />
    );
  };
  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        {fields.map(field)}
      </SimpleGrid>
      <Textarea
        label="Other options"
        placeholder="One to a line, like skipfooter=1"
        autosize
        maxRows={4}
        spellCheck={false}
        value={options.other}
        error={errorAt("other")}
        onChange={(event) => onChange({ ...options, other: event.target.value })}
      />
    </>
  );
}
