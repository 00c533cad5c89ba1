// Where in a form the server's refusal goes.

import { ApiError } from "@/api/client";
import { messageBesideField } from "@/lib/field-errors";

import { liesIn } from "./draft";

export interface Problem {
  error: Error;
  /** Of the field that shows it. Without one, it stands on top of the form. */
  path?: string;
}

function markedFields(form: HTMLElement): HTMLElement[] {
  return [...form.querySelectorAll<HTMLElement>("[data-field]")];
}

/** At the form's field with the longest path around the one that the error names. */
export function placeProblem(form: HTMLElement, error: Error): Problem {
  const field = error instanceof ApiError ? (error.field ?? "") : "";
  const [path] = markedFields(form)
    .map((element) => element.dataset.field!)
    .filter((outer) => liesIn(field, outer))
    .sort((a, b) => b.length - a.length);
  const isExact = field === path || field.replace(/\[\d+\]$/, "") === path;
  return { error: isExact ? new Error(messageBesideField(error)) : error, path };
}

export function focusProblem(form: HTMLElement, { path }: Problem): void {
  const marked =
    markedFields(form).find((element) => element.dataset.field === path) ??
    form.querySelector<HTMLElement>("[data-problem]");
  if (!marked) return;
  marked.closest("details")?.setAttribute("open", "");
  const input = path === undefined ? null : marked.querySelector<HTMLElement>("input:not([type=hidden])");
  (input ?? marked).focus({ preventScroll: true });
  marked.scrollIntoView({ block: "center" });
}
