import { api, ApiError, request } from "@/api/client";
import { EDITOR_CLIENT, followQuery } from "@/api/queries";
import type { Dialect, Query, Schemas } from "@/api/types";
import { formatCount } from "@/lib/format";

import { type Range, statementAt } from "../code/tokens";
import { confirmUser, deadline, mayPass } from "../contact";
import { Store } from "../store";
import { mayChangeNames, splitScript } from "./script";

export type Session = Schemas["Session"];

/**
 * `lost` is one that cannot be followed for now, and `unknown` one that will not be: either may have
 * run. One that was `refused` or `skipped` has not.
 */
export type Phase =
  "waiting" | "running" | "lost" | "succeeded" | "failed" | "cancelled" | "unknown" | "refused" | "skipped";

/** A statement of a run. Its range is in the text as it was when the run began. */
export interface Step extends Range {
  sql: string;
  phase: Phase;
  /** As last seen. */
  query?: Query;
  error?: Error;
}

export interface RunnerState {
  session: Session;
  /** Of the latest run. */
  steps: Step[];
  dialect: Dialect;
  /** The index of the step to show. */
  shown: number;
  isRunning: boolean;
  isStopping: boolean;
  /** Why the latest run has no steps. */
  error?: Error;
}

/** All statements in a part of a text or, with a `cursor`, the one that is there. */
export interface Script {
  text: string;
  part: Range;
  cursor?: number;
  dialect: Dialect;
}

const MOST_STATEMENTS = 1000;
const RETRY_MS = 1000;

function phaseOf({ state, error }: Query): Phase {
  if (error?.code === "COMMIT_UNKNOWN") return "unknown";
  return state === "queued" ? "running" : state;
}

/** Only a refusal in the server's own words proves that a statement was not taken. */
function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 503 || (error.status >= 400 && error.status < 500));
}

async function stepsOf({ text, part, cursor, dialect }: Script): Promise<Step[]> {
  const all = await splitScript(text, part, dialect);
  const ranges = cursor == null ? all : [statementAt(text, all, cursor) ?? []].flat();
  if (ranges.length === 0) throw new Error("There is no statement to run.");
  if (ranges.length > MOST_STATEMENTS) {
    throw new Error(
      `The script has ${formatCount(ranges.length)} statements, and the editor runs up to ` +
        `${formatCount(MOST_STATEMENTS)} at a time. Select a part, or use tarn sql -f.`,
    );
  }
  return ranges.map((range) => ({ ...range, sql: text.slice(range.from, range.to), phase: "waiting" }));
}

/** Runs a worksheet's statements one after another, in one session. It submits each at most once. */
export class Runner extends Store<RunnerState> {
  private readonly user: string;
  private readonly onNamesChange: () => void;
  private stopper = new AbortController();
  private isAbandoned = false;
  /** Until the person picks a step, the one that runs is shown. */
  private isFollowing = true;

  constructor(user: string, session: Session, onNamesChange: () => void) {
    super({ session, steps: [], dialect: "spark", shown: 0, isRunning: false, isStopping: false });
    this.user = user;
    this.onNamesChange = onNamesChange;
  }

  setSession(session: Session): void {
    this.set({ session });
  }

  show(index: number): void {
    this.isFollowing = false;
    this.set({ shown: index });
  }

  /** Cancels the statement that runs, as soon as the server can be told, and skips the rest. */
  stop(): void {
    this.stopper.abort();
    this.set({ isStopping: this.state.isRunning });
  }

  /** Stops waiting for a statement that is lost. */
  abandon(): void {
    this.isAbandoned = true;
    this.stop();
  }

  /** Ends at the first statement that does not succeed, and gives that one. Not while `isRunning`. */
  async run(script: Script): Promise<Step | undefined> {
    this.stopper = new AbortController();
    this.isAbandoned = false;
    this.isFollowing = true;
    this.set({ isRunning: true });
    try {
      const steps = await stepsOf(script);
      this.set({ steps, shown: 0, dialect: script.dialect, error: undefined });
      for (const [index, { sql }] of steps.entries()) {
        if (this.stopper.signal.aborted) break;
        await this.runStep(index, sql);
        if (mayChangeNames(sql)) this.onNamesChange();
        if (this.state.steps[index]?.phase === "succeeded") continue;
        this.set({ shown: index });
        return this.state.steps[index];
      }
    } catch (error) {
      this.set({ steps: [], error: error as Error });
    } finally {
      const skip = (step: Step): Step => (step.phase === "waiting" ? { ...step, phase: "skipped" } : step);
      this.set({ steps: this.state.steps.map(skip), isRunning: false, isStopping: false });
    }
    return undefined;
  }

  private async runStep(index: number, sql: string): Promise<void> {
    const update = (change: Partial<Step>): void =>
      this.set({ steps: this.state.steps.map((step, at) => (at === index ? { ...step, ...change } : step)) });
    if (this.isFollowing) this.set({ shown: index });
    update({ phase: "running" });
    const { session, dialect } = this.state;
    let query: Query;
    try {
      // The reply does not wait for the end: only with its id can a query be followed or cancelled.
      const body = { sql, dialect, session, client: EDITOR_CLIENT };
      query = await request(api.POST("/queries", { body, signal: deadline() }));
    } catch (error) {
      return update({ phase: isRefusal(error) ? "refused" : "unknown", error: error as Error });
    }
    await this.follow(query, update);
  }

  private async follow(submitted: Query, update: (change: Partial<Step>) => void): Promise<void> {
    const onUpdate = (query: Query): void => {
      if (query.session) this.set({ session: query.session });
      // A session may be large, and only the last is needed.
      update({ phase: phaseOf(query), query: { ...query, session: null }, error: undefined });
    };
    const findAgain = async (): Promise<Query> => {
      await confirmUser(this.user);
      return request(
        api.GET("/queries/{id}", { params: { path: { id: submitted.id } }, signal: deadline() }),
      );
    };
    for (let wasLost = false; !this.isAbandoned; wasLost = true) {
      try {
        await followQuery(wasLost ? await findAgain() : submitted, { signal: this.stopper.signal, onUpdate });
        return;
      } catch (error) {
        update({ phase: "lost", error: error as Error });
        if (wasLost && !mayPass(error)) break;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    update({ phase: "unknown" });
  }
}
