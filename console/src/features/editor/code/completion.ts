import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  completionKeymap,
  completionStatus,
  insertCompletionText,
  pickedCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

import { quoteName } from "@/lib/sql-text";

import type { Names } from "./names";
import type { Relation } from "./relations";
import { type Site, siteAt } from "./site";
import { keywordsOf, spellName, typesOf } from "./words";

const WORD = /^[\p{L}\d_]*$/u;
const MOST_TABLES = 20;

function named(labels: string[], detail: string, boost: number): Completion[] {
  return labels.map((label) => ({ label, detail, boost }));
}

async function columnsOf(relations: Relation[], names: Names): Promise<Completion[]> {
  const tables = relations.flatMap(({ tables }) => tables).slice(0, MOST_TABLES);
  const stored = (await Promise.all(tables.map((table) => names.columns(table)))).flat();
  return [
    ...stored.map(({ name, type, comment }) => ({
      label: name,
      detail: type ?? "column",
      info: comment ?? undefined,
      boost: 30,
    })),
    ...named(
      relations.flatMap(({ columns }) => columns),
      "column",
      30,
    ),
  ];
}

/** What the catalogs have under a qualifier. */
async function objectsIn(qualifier: string[], names: Names): Promise<Completion[]> {
  const [tables, databases, catalogs] = await Promise.all([
    names.tables(qualifier),
    qualifier.length <= 1 ? names.databases(qualifier[0]) : [],
    qualifier.length === 0 ? names.catalogs() : [],
  ]);
  return [
    ...tables.map(({ name, kind }) => ({
      label: name,
      detail: kind === "view" ? "view" : "table",
      boost: 20,
    })),
    ...named(databases, "database", 10),
    ...named(catalogs, "catalog", 5),
  ];
}

async function namesAt(
  { qualifier, relations, queries, wantsTable }: Site,
  names: Names,
): Promise<Completion[]> {
  const last = qualifier.at(-1)?.toLowerCase();
  if (last == null) {
    if (wantsTable) return [...named(queries, "query", 25), ...(await objectsIn([], names))];
    const aliases = relations.map(({ alias }) => alias).filter(Boolean);
    return [...(await columnsOf(relations, names)), ...named(aliases, "table", 20)];
  }
  const relation = relations.find(({ alias }) => alias.toLowerCase() === last);
  return relation && !wantsTable ? columnsOf([relation], names) : objectsIn(qualifier, names);
}

async function nameOptions(site: Site, names: Names): Promise<Completion[]> {
  const { isQuoted, tail } = site;
  const apply = (view: EditorView, option: Completion, from: number, to: number): void => {
    const text = (isQuoted ? quoteName : spellName)([option.label], names.dialect);
    view.dispatch({
      ...(isQuoted
        ? {
            changes: { from: from - 1, to: to + tail, insert: text },
            selection: { anchor: from - 1 + text.length },
          }
        : insertCompletionText(view.state, text, from, to)),
      annotations: pickedCompletion.of(option),
    });
  };
  return (await namesAt(site, names)).map((option) => ({ ...option, apply }));
}

async function wordOptions(site: Site, names: Names): Promise<Completion[]> {
  if (site.isQuoted || site.qualifier.length > 0 || site.wantsTable) return [];
  const functions = (await names.functions()).filter(({ name }) => WORD.test(name));
  const spell = (word: string): string => (site.isLowerCase ? word : word.toUpperCase());
  return [
    ...named(keywordsOf(names.dialect).map(spell), "keyword", 15),
    ...named(typesOf(names.dialect).map(spell), "type", 0),
    ...functions.map(({ name, kind }) => ({ label: name, detail: kind === "scalar" ? "function" : kind })),
  ];
}

function source(
  options: (site: Site, names: Names) => Promise<Completion[]>,
  current: () => Names,
): CompletionSource {
  return async ({ state, pos, explicit }) => {
    const names = current();
    const site = siteAt(state.doc.toString(), pos, names.dialect);
    if (!site) return null;
    // One letter is often an alias, which Enter must leave as it is.
    const isBegun = site.qualifier.length > 0 || site.isQuoted || (pos - site.from >= 2 && !site.isNew);
    if (!explicit && !isBegun) return null;
    return {
      from: site.from,
      options: await options(site, names),
      validFor: site.isQuoted ? undefined : WORD,
    };
  };
}

/** After a word that is complete already, Enter starts a new line. */
function acceptIfUnfinished(view: EditorView): boolean {
  const { state } = view;
  const word = state.wordAt(state.selection.main.head);
  const typed = word ? state.sliceDoc(word.from, word.to).toLowerCase() : "";
  return selectedCompletion(state)?.label.toLowerCase() !== typed && acceptCompletion(view);
}

/** Completes names, functions and keywords. `current` is asked each time. */
export function completion(current: () => Names): Extension {
  return [
    autocompletion({
      override: [source(nameOptions, current), source(wordOptions, current)],
      defaultKeymap: false,
      icons: false,
      filterStrict: true,
    }),
    Prec.highest(
      keymap.of([
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
        { key: "Enter", run: acceptIfUnfinished },
        // While the list is not ready, Tab must not indent instead.
        { key: "Tab", run: (view) => acceptCompletion(view) || completionStatus(view.state) != null },
      ]),
    ),
  ];
}
