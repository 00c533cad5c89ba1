// Inputs that show and change one value of the form's draft. An empty one leaves its field out.

import { Checkbox, Select, Textarea, TextInput, type TextInputProps } from "@mantine/core";
import type { ReactNode } from "react";

import { valueAt } from "../frame/draft";
import { useField, useFormState } from "../frame/form-context";
import classes from "./Fields.module.css";

export interface FieldProps {
  path: string;
  label: string;
  description?: ReactNode;
  placeholder?: string;
  required?: boolean;
}

/** Hints go under an input, so that inputs side by side stay level. */
export const INPUT_LOOK: Pick<TextInputProps, "inputWrapperOrder" | "withAsterisk" | "spellCheck"> = {
  inputWrapperOrder: ["label", "input", "error", "description"],
  withAsterisk: false,
  spellCheck: false,
};

export function TextField({ path, ...props }: FieldProps & { autoFocus?: boolean }): ReactNode {
  const { value, set, error } = useField<string>(path);
  return (
    <TextInput
      {...INPUT_LOOK}
      {...props}
      data-field={path}
      value={value ?? ""}
      error={error}
      onChange={(event) => set(event.target.value || undefined)}
    />
  );
}

/** Text that may have several lines, which a `TextField` would join. */
export function LinesField({ path, isCode, ...props }: FieldProps & { isCode?: boolean }): ReactNode {
  const { value, set, error } = useField<string>(path);
  return (
    <Textarea
      {...INPUT_LOOK}
      {...props}
      autosize
      spellCheck={!isCode}
      classNames={{ input: isCode ? classes.code : undefined }}
      data-field={path}
      value={value ?? ""}
      error={error}
      onChange={(event) => set(event.target.value || undefined)}
    />
  );
}

export function DescriptionField(): ReactNode {
  return <LinesField path="description" label="Description" placeholder="Optional" />;
}

/** What is no whole number is sent as it was typed, for the server to refuse. */
export function NumberField({ path, ...props }: FieldProps): ReactNode {
  const { value, set, error } = useField<number | string>(path);
  return (
    <TextInput
      {...INPUT_LOOK}
      {...props}
      inputMode="numeric"
      data-field={path}
      value={value ?? ""}
      error={error}
      onChange={({ target: { value: text } }) => set(/^[1-9]\d{0,8}$/.test(text) ? +text : text || undefined)}
    />
  );
}

/** `fallback` is what the server takes it for if it is left out. */
export function FlagField(props: FieldProps & { fallback?: boolean; disabled?: boolean }): ReactNode {
  const { path, fallback = false, ...rest } = props;
  const { value, set, error } = useField<boolean>(path);
  const stored = valueAt(useFormState().stored, path);
  return (
    <Checkbox
      {...rest}
      data-field={path}
      checked={value ?? fallback}
      error={error}
      onChange={({ target: { checked } }) =>
        set(checked === fallback && checked !== stored ? undefined : checked)
      }
    />
  );
}

export interface Choice {
  value: string | boolean | undefined;
  label: string;
}

/** Shows the first choice while the field is left out. */
export function ChoiceField({ path, choices, ...props }: FieldProps & { choices: Choice[] }): ReactNode {
  const { value, set, error } = useField<Choice["value"]>(path);
  return (
    <Select
      {...INPUT_LOOK}
      {...props}
      data-field={path}
      data={choices.map(({ label }) => label)}
      value={(choices.find((choice) => choice.value === value) ?? choices[0])?.label}
      error={error}
      onChange={(label) => set(choices.find((choice) => choice.label === label)?.value)}
    />
  );
}
