import { Button, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useNavigate } from "react-router";

import { ApiError } from "@/api/client";
import type { Kind, Resource } from "@/api/resources";
import { ErrorAlert } from "@/components/ErrorAlert";
import { notifyDone } from "@/components/feedback";

import { TextField } from "../fields/simple";
import { ConflictAlert } from "./ConflictAlert";
import { type Draft, isSame, liesIn, rebase, withValue } from "./draft";
import { FormContext } from "./form-context";
import classes from "./Frame.module.css";
import { type KindPage, resourceLink } from "./kind-page";
import { LeaveGuard, SETTLED } from "./LeaveGuard";
import { focusProblem, placeProblem, type Problem } from "./problem";
import { loadResource, refreshAfterChange, saveResource } from "./store";

interface ResourceFormProps<K extends Kind> {
  page: KindPage<K>;
  /** What the form starts from. Later values are ignored. Without one, it creates a resource. */
  initial?: Resource<K>;
}

export function ResourceForm<K extends Kind>({ page, initial }: ResourceFormProps<K>): ReactNode {
  const cache = useQueryClient();
  const navigate = useNavigate();
  const form = useRef<HTMLFormElement>(null);
  const submit = useRef<HTMLButtonElement>(null);
  const [stored, setStored] = useState<Draft | undefined>(initial);
  const [draft, setDraft] = useState<Draft>(initial ?? page.blank);
  const [problem, setProblem] = useState<Problem>();
  const [newer, setNewer] = useState<Draft>();
  // Inputs have state of their own, such as which parts are open. A new key starts them again.
  const [restarts, setRestarts] = useState(0);
  const isDirty = !isSame(draft, stored ?? page.blank);

  useEffect(() => {
    if (problem) focusProblem(form.current!, problem);
  }, [problem]);

  const report = (error: Error | null): void => {
    setNewer(undefined);
    setProblem(error && form.current ? placeProblem(form.current, error) : undefined);
  };

  const set = (path: string, value: unknown): void => {
    setDraft((current) => withValue(current, path, value));
    if (problem?.path && (liesIn(path, problem.path) || liesIn(problem.path, path))) setProblem(undefined);
  };

  const restart = (base: Draft | undefined, next: Draft): void => {
    setStored(base);
    setDraft(next);
    report(null);
    setRestarts(restarts + 1);
    submit.current?.focus();
  };

  const save = useMutation({
    // A secret that was typed must not outlast the form in the cache.
    gcTime: 0,
    mutationFn: (sent: Draft) => saveResource(page.kind, sent),
    onMutate: () => report(null),
    onSuccess: () => refreshAfterChange(cache),
    onError: async (error) => {
      const isStale = initial && error instanceof ApiError && error.code === "CONFLICT";
      const latest = isStale && (await loadResource(page.kind, initial.name).catch(() => undefined));
      if (!latest || latest.version === stored?.version) return report(error);
      setNewer(latest);
      setProblem({ error });
    },
  });

  const onSaved = (saved: Resource<K>, sent: Draft): void => {
    notifyDone(`${stored ? "Saved" : "Created"} ${saved.name}.`);
    if (stored) {
      setStored(saved);
      // What was typed while the server answered stays.
      setDraft((current) => rebase(sent, current, saved).draft);
      return;
    }
    const next = page.opensWhenCreated ? resourceLink(page.path, saved.name) : page.path;
    void navigate(next, { replace: true, state: SETTLED });
  };

  return (
    <FormContext value={{ draft, stored, set, problem, report }}>
      <form
        ref={form}
        className={classes.form}
        autoComplete="off"
        onSubmit={(event) => {
          event.preventDefault();
          if (!save.isPending) save.mutate(draft, { onSuccess: onSaved });
        }}
      >
        <Stack key={restarts} gap="md" pb="md">
          {newer && stored ? (
            <ConflictAlert
              noun={page.noun[0]}
              base={stored}
              mine={draft}
              theirs={newer}
              onResolve={(next) => restart(newer, next)}
            />
          ) : (
            !problem?.path && <ErrorAlert error={problem?.error} data-problem tabIndex={-1} />
          )}
          {!stored && (
            <TextField
              path="name"
              label="Name"
              description="It cannot be changed later."
              required
              autoFocus
            />
          )}
          <page.Fields />
        </Stack>
        <Group className={classes.bar} gap="xs">
          <Button
            ref={submit}
            type="submit"
            aria-busy={save.isPending}
            data-disabled={save.isPending || undefined}
          >
            {stored ? "Save" : "Create"}
          </Button>
          {!stored && (
            <Button component={Link} to={page.path} variant="default">
              Cancel
            </Button>
          )}
          {stored && isDirty && (
            <>
              <Button variant="default" onClick={() => restart(stored, stored)}>
                Discard
              </Button>
              <Text c="dimmed">Unsaved changes</Text>
            </>
          )}
        </Group>
      </form>
      <LeaveGuard isDirty={isDirty} />
    </FormContext>
  );
}
