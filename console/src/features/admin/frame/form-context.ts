import { createContext, use } from "react";

import { type Draft, valueAt } from "./draft";
import type { Problem } from "./problem";

export interface FormState {
  draft: Draft;
  /** As it was read. A new resource has none. */
  stored?: Draft;
  set: (path: string, value: unknown) => void;
  problem?: Problem;
  /** Shows a refusal of the draft, and moves the focus to it. Null takes it away. */
  report: (error: Error | null) => void;
}

export const FormContext = createContext<FormState | null>(null);

export function useFormState(): FormState {
  return use(FormContext)!;
}

export interface Field<T> {
  value: T | undefined;
  set: (value: T | undefined) => void;
  error?: string;
}

/** Whoever shows its `error` must mark the input, or what holds it, with `data-field={path}`. */
export function useField<T>(path: string): Field<T> {
  const { draft, set, problem } = useFormState();
  return {
    value: valueAt(draft, path) as T | undefined,
    set: (value) => set(path, value),
    error: problem?.path === path ? problem.error.message : undefined,
  };
}
