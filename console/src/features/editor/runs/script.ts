// The server counts in bytes of UTF-8, and the editor in units of UTF-16.

import { api, request } from "@/api/client";
import type { Dialect } from "@/api/types";

import { is, type Range, tokenize } from "../code/tokens";
import { deadline } from "../contact";

/** Gives the index in `text` of each offset that it is called with. They must not go down. */
function indexer(text: string): (offset: number) => number {
  let index = 0;
  let bytes = 0;
  return (offset) => {
    while (bytes < offset && index < text.length) {
      const code = text.codePointAt(index) ?? 0;
      bytes += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
      index += code < 0x10000 ? 1 : 2;
    }
    return index;
  };
}

/** The statements in a part of `text`. */
export async function splitScript(text: string, part: Range, dialect: Dialect): Promise<Range[]> {
  const sql = text.slice(part.from, part.to);
  const { statements } = await request(api.POST("/split", { body: { sql, dialect }, signal: deadline() }));
  const indexOf = indexer(sql);
  return statements.map(({ start, end }) => ({
    from: part.from + indexOf(start),
    to: part.from + indexOf(end),
  }));
}

/** What to underline in a statement: the name or token at an error's offset, or else the first line. */
export function faultIn(sql: string, dialect: Dialect, offset?: number): Range {
  if (offset == null) return { from: 0, to: /.*/.exec(sql)?.[0].length ?? 0 };
  const index = indexer(sql)(offset);
  const tokens = [...tokenize(sql, dialect)].filter(({ kind }) => kind !== "comment");
  const found = tokens.findIndex(({ to }) => to > index);
  const first = found < 0 ? tokens.length - 1 : found;
  let last = first;
  while (is(tokens[last + 1], ".") && tokens[last + 2]) last += 2;
  return { from: tokens[first]?.from ?? 0, to: tokens[last]?.to ?? sql.length };
}

/** Whether a database, a table or a column may have come, gone or been renamed. */
export function mayChangeNames(sql: string): boolean {
  return !/^(\(|(select|with|values|table|show|desc|describe|use|set|insert|update|delete)\b)/i.test(sql);
}
