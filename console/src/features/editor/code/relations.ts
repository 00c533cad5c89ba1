// What a statement reads from, as far as can be told while it is half typed.

import { is, isName, nameOf, type Token } from "./tokens";
import { isReserved } from "./words";

export interface Relation {
  /** What its columns are qualified with: its alias, or the last part of its name. */
  alias: string;
  /** The columns that a subquery names. */
  columns: string[];
  /** The tables whose columns it has: itself, or those under a subquery's star. */
  tables: string[][];
}

type Columns = Omit<Relation, "alias">;

/** Tokens, with what stands in brackets as one item. */
type Item = Token & { inner?: Item[] };

const MOST_DEPTH = 50;
const AFTER_FROM = [
  "WHERE",
  "GROUP",
  "HAVING",
  "ORDER",
  "LIMIT",
  "WINDOW",
  "SELECT",
  "SET",
  "VALUES",
  "WHEN",
];
const BEFORE_TABLE = ["FROM", "JOIN", "UPDATE", "INTO", "USING", "TABLE"];
const SET_OPERATORS = ["UNION", "INTERSECT", "EXCEPT", "MINUS"];

function nest(tokens: Token[]): Item[] {
  const top: Item[] = [];
  const open: Item[] = [];
  for (const token of tokens) {
    const closed = token.text === ")" ? open.pop() : undefined;
    if (closed) {
      closed.to = token.to;
      continue;
    }
    const opens = token.text === "(" && open.length < MOST_DEPTH;
    const item = opens ? { ...token, to: Infinity, inner: [] } : token;
    (open.at(-1)?.inner ?? top).push(item);
    if (opens) open.push(item);
  }
  return top;
}

function isFreeName(item: Item | undefined): item is Item & { kind: "word" | "quoted" } {
  return isName(item) && !isReserved(item.text);
}

/** The places where a table's name or a subquery starts. */
function tablePlaces(items: Item[]): number[] {
  let isInFrom = false;
  return items.flatMap((item, index) => {
    if (is(items[index - 1], ".", "DISTINCT")) return [];
    if (is(item, "FROM")) isInFrom = true;
    if (is(item, ...AFTER_FROM)) isInFrom = false;
    return is(item, ...BEFORE_TABLE) || (isInFrom && is(item, ",")) ? [index + 1] : [];
  });
}

/** Adds the queries that a WITH names, by their names in lower case. */
function withNamed(items: Item[], outer: Map<string, Relation>): Map<string, Relation> {
  const named = new Map(outer);
  items.forEach((item, index) => {
    if (!isName(item) || !is(items[index - 1], "WITH", "RECURSIVE", ",")) return;
    const list = items[index + 1]?.inner;
    const [as, query] = items.slice(index + (list ? 2 : 1));
    if (!is(as, "AS") || !query?.inner) return;
    const columns = list ? listed(list) : selected(query.inner, named);
    named.set(nameOf(item).toLowerCase(), { alias: nameOf(item), ...columns });
  });
  return named;
}

function listed(list: Item[]): Columns {
  return { columns: list.filter((item) => isName(item)).map(nameOf), tables: [] };
}

function selected(items: Item[], outer: Map<string, Relation>): Columns {
  const found: Columns = { columns: [], tables: [] };
  const start = items.findIndex((item) => is(item, "SELECT")) + 1;
  let hasStar = false;
  for (const [index, item] of items.entries()) {
    if (index < start) continue;
    if (is(item, "FROM")) break;
    if (index + 1 < items.length && !is(items[index + 1], ",", "FROM")) continue;
    hasStar ||= is(item, "*");
    if (isFreeName(item) && !/^\d/.test(item.text)) found.columns.push(nameOf(item));
  }
  const sources = hasStar ? relationsOf(items, withNamed(items, outer)) : [];
  return {
    columns: [...new Set([...found.columns, ...sources.flatMap(({ columns }) => columns)])],
    tables: [...new Set(sources.flatMap(({ tables }) => tables))],
  };
}

function relationsOf(items: Item[], named: Map<string, Relation>): Relation[] {
  return tablePlaces(items).flatMap((start) => {
    const first = items[start];
    const parts = isFreeName(first) ? [nameOf(first)] : [];
    let next = start + 1;
    for (let part = items[next + 1]; is(items[next], ".") && isName(part); part = items[next + 1]) {
      parts.push(nameOf(part));
      next += 2;
    }
    const name = parts.at(-1);
    if (name == null && !first?.inner) return [];
    if (is(items[next], "AS")) next++;
    const alias = items[next];
    const list = isFreeName(alias) ? items[next + 1]?.inner : undefined;
    const source =
      (list && listed(list)) ??
      (first?.inner && selected(first.inner, named)) ??
      (parts.length === 1 ? named.get(name?.toLowerCase() ?? "") : undefined);
    const { columns, tables } = source ?? { columns: [], tables: [parts] };
    return [{ alias: isFreeName(alias) ? nameOf(alias) : (name ?? ""), columns, tables }];
  });
}

export interface Scope {
  /** Those of the innermost query first. */
  relations: Relation[];
  /** The names that WITH gives. */
  queries: string[];
  /** Whether a table's name belongs here. */
  wantsTable: boolean;
}

/** What a name that starts at `position` can refer to. `tokens` are one statement's, without comments. */
export function scopeAt(tokens: Token[], position: number): Scope {
  let named = new Map<string, Relation>();
  const scope: Scope = { relations: [], queries: [], wantsTable: false };
  for (let level: Item[] | undefined = nest(tokens); level;) {
    named = withNamed(level, named);
    const cuts = level.filter((item, index, all) => is(item, ...SET_OPERATORS) && !is(all[index - 1], "*"));
    const from = cuts.findLast((cut) => cut.to < position)?.to ?? 0;
    const to = cuts.find((cut) => cut.from > position)?.from ?? Infinity;
    const items: Item[] = level.filter((item) => item.from >= from && item.from < to);
    scope.relations.unshift(...relationsOf(items, named));
    const place = items.filter((item) => item.from < position).length;
    // As in extract(year FROM day).
    const isInCall = is(items[1], "FROM") && !is(items[0], "SELECT", "DELETE");
    scope.wantsTable =
      (tablePlaces(items).includes(place) && !isInCall) || is(items[place - 1], "USE", "DESCRIBE", "VIEW");
    level = items.find((item) => item.inner && item.from < position && position < item.to)?.inner;
  }
  return { ...scope, queries: [...named.values()].map(({ alias }) => alias) };
}
