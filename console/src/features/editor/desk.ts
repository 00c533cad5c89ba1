import { closeCompletion } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeDesc, type ChangeSpec, Compartment, Prec, type StateEffect } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import type { QueryClient } from "@tanstack/react-query";

import { NAMES_KEY } from "@/api/names";
import type { Dialect } from "@/api/types";

import { basics } from "./code/basics";
import { completion } from "./code/completion";
import { language } from "./code/language";
import { DEFAULT_CATALOG, DEFAULT_DATABASE, Names } from "./code/names";
import type { Range } from "./code/tokens";
import { spellName } from "./code/words";
import { Runner, type Session, type Step } from "./runs/runner";
import { faultIn } from "./runs/script";
import type { Sheet } from "./sheets/sheet";
import { Store } from "./store";

/** Replaces only the middle that differs, so that a cursor elsewhere stays. */
function difference(before: string, after: string): ChangeSpec {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** A key that is held repeats, and would run a quick statement again and again. */
function isHeldRunKey({ key, repeat, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return repeat && key === "Enter" && (ctrlKey || metaKey);
}

function placeOf({ catalog, database }: Session): { catalog: string; database: string } {
  return { catalog: catalog ?? DEFAULT_CATALOG, database: database ?? DEFAULT_DATABASE };
}

/** A sheet with its editor and its runs. They last while other sheets or pages are shown. */
export class Desk extends Store<{ hasSelection: boolean }> {
  readonly sheet: Sheet;
  readonly runner: Runner;
  private readonly view: EditorView;
  private readonly language = new Compartment();
  /** What the editor has of the sheet. */
  private shown: { sql: string; dialect: Dialect };
  private editsSinceRun?: ChangeDesc;
  private scroll?: StateEffect<unknown>;

  constructor(sheet: Sheet, user: string, cache: QueryClient) {
    super({ hasSelection: false });
    const { sql, dialect, catalog, database } = sheet.state.content;
    this.sheet = sheet;
    this.shown = { sql, dialect };
    // Only now is the place taken from the worksheet: someone else's USE must not move this session.
    const session = { catalog: catalog || undefined, database: database || undefined };
    this.runner = new Runner(user, session, () => void cache.invalidateQueries({ queryKey: [NAMES_KEY] }));
    const running = (scope: "cursor" | "all") => (): boolean => {
      void this.run(scope);
      return true;
    };
    const keys = [
      { key: "Mod-Enter", run: running("cursor"), shift: running("all") },
      { key: "Mod-s", run: () => Boolean(sheet.sync()) },
    ];
    this.view = new EditorView({
      doc: sql,
      extensions: [
        Prec.highest(EditorView.domEventHandlers({ keydown: isHeldRunKey })),
        Prec.high(keymap.of(keys)),
        basics(),
        this.language.of(language(dialect)),
        completion(() => new Names(cache, this.runner.state.session, this.shown.dialect)),
        EditorView.updateListener.of((update) => this.onUpdate(update)),
      ],
    });
    sheet.subscribe(() => this.followSheet());
  }

  /** Shows the editor, until the function that it gives is called. */
  mount(parent: HTMLElement): () => void {
    parent.append(this.view.dom);
    this.view.dispatch({ effects: this.scroll });
    return () => {
      this.scroll = this.view.scrollSnapshot();
      this.view.dom.remove();
    };
  }

  focus(): void {
    this.view.focus();
  }

  close(): void {
    this.runner.abandon();
    this.view.destroy();
  }

  insertName(parts: string[]): void {
    const { state } = this.view;
    const { from } = state.selection.main;
    const gap = /[\p{L}\d_]/u.test(state.sliceDoc(Math.max(0, from - 1), from)) ? " " : "";
    const name = gap + spellName(parts, this.shown.dialect);
    this.view.dispatch(state.replaceSelection(name), { scrollIntoView: true, userEvent: "input" });
    this.focus();
  }

  /** Makes a catalog and a database the current ones, now and when the worksheet is next opened. */
  use(catalog: string, database: string): void {
    this.runner.setSession({ ...this.runner.state.session, catalog, database });
    this.sheet.edit({ catalog, database });
  }

  /** Drops the settings, the temporary views and the transaction. */
  resetSession(): void {
    const { catalog, database } = this.runner.state.session;
    this.runner.setSession({ catalog, database });
  }

  /** At the `cursor` is the selection if there is one, and else a statement. */
  async run(scope: "cursor" | "all"): Promise<void> {
    if (this.runner.state.isRunning) return;
    closeCompletion(this.view);
    this.view.dispatch(setDiagnostics(this.view.state, []));
    const { doc, selection } = this.view.state;
    const { main } = selection;
    const { dialect } = this.shown;
    const before = placeOf(this.runner.state.session);
    this.editsSinceRun = this.view.state.changes().desc;
    const failed = await this.runner.run({
      text: doc.toString(),
      part: scope === "cursor" && !main.empty ? main : { from: 0, to: doc.length },
      cursor: scope === "cursor" && main.empty ? main.head : undefined,
      dialect,
    });
    this.keepPlace(before);
    const error = failed?.phase === "failed" && failed.query?.error;
    if (!error) return;
    const { from, to } = this.locate(failed);
    if (from === to) return;
    this.view.dispatch(
      setDiagnostics(this.view.state, [{ from, to, severity: "error", message: error.message }]),
    );
  }

  /** Puts the cursor at a statement of the latest run, or at its fault. */
  reveal(step: Step): void {
    const { from } = this.locate(step);
    this.view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.focus();
  }

  /** Where a step's fault is now. It is empty if it has been deleted. */
  private locate({ from, sql, query }: Step): Range {
    const fault = faultIn(sql, this.runner.state.dialect, query?.error?.offset);
    const start = this.editsSinceRun?.mapPos(from + fault.from, 1) ?? 0;
    return { from: start, to: Math.max(start, this.editsSinceRun?.mapPos(from + fault.to, -1) ?? 0) };
  }

  /** Only a move is saved: merely running a shared worksheet must not change it. */
  private keepPlace(before: Session): void {
    const { catalog, database } = placeOf(this.runner.state.session);
    if (catalog !== before.catalog || database !== before.database) this.sheet.edit({ catalog, database });
  }

  private onUpdate({ docChanged, changes, state, transactions }: ViewUpdate): void {
    if (this.state.hasSelection === state.selection.main.empty) {
      this.set({ hasSelection: !state.selection.main.empty });
    }
    if (!docChanged) return;
    this.editsSinceRun = this.editsSinceRun?.composeDesc(changes.desc);
    if (transactions.some((transaction) => transaction.isUserEvent("reload"))) return;
    this.shown.sql = state.doc.toString();
    this.sheet.edit({ sql: this.shown.sql });
  }

  private followSheet(): void {
    const { sql, dialect } = this.sheet.state.content;
    const before = this.shown;
    this.shown = { sql, dialect };
    if (dialect !== before.dialect)
      this.view.dispatch({ effects: this.language.reconfigure(language(dialect)) });
    if (sql === before.sql) return;
    this.view.dispatch({
      changes: difference(this.view.state.doc.toString(), sql.replace(/\r\n?/g, "\n")),
      annotations: isolateHistory.of("full"),
      userEvent: "reload",
    });
  }
}
