// Enough of the server's lexer to tell what is around the cursor. What runs is split by the server.

import type { Dialect } from "@/api/types";

export interface Range {
  from: number;
  to: number;
}

export interface Token extends Range {
  kind: "comment" | "string" | "quoted" | "word" | "symbol";
  text: string;
}

const KINDS = ["comment", "string", "quoted", "word", "symbol"] as const;

// A group for each kind. What is not closed takes the rest.
const SPARK =
  /(--(?:\\\n|.)*|\/\*)|([rR]'[^']*'?|[rR]"[^"]*"?|'(?:[^'\\]+|\\[^]?|'')*'?|"(?:[^"\\]+|\\[^]?|"")*"?)|(`(?:[^`]+|``)*`?)|([\p{L}\d_]+)|(\S)/gu;
const TRINO = /(--.*|\/\*)|('(?:[^']+|'')*'?)|("(?:[^"]+|"")*"?)|([\p{L}\d_]+)|(\S)/gu;
const POSTGRES =
  /(--.*|\/\*)|([eE]'(?:[^'\\]+|\\[^]?|'')*'?|'(?:[^']+|'')*'?)|("(?:[^"]+|"")*"?)|([\p{L}\d_]+)|(\S)/gu;
const PATTERNS: Record<Dialect, RegExp> = { spark: SPARK, trino: TRINO, postgres: POSTGRES };

function commentEnd(text: string, from: number, dialect: Dialect): number {
  const marks = dialect === "trino" ? /\*\//g : /\*\/|\/\*(?!\+)/g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === "*/" ? -1 : 1;
  }
  return marks.lastIndex;
}

export function* tokenize(text: string, dialect: Dialect): Generator<Token, void> {
  const pattern = new RegExp(PATTERNS[dialect]);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] === "/*") pattern.lastIndex = commentEnd(text, pattern.lastIndex, dialect);
    const groups = match;
    const kind = KINDS.find((_, index) => groups[index + 1] != null) ?? "symbol";
    yield {
      kind,
      from: match.index,
      to: pattern.lastIndex,
      text: text.slice(match.index, pattern.lastIndex),
    };
  }
}

/** Whether it is one of these keywords, given in capitals, or symbols. */
export function is(token: Token | undefined, ...texts: string[]): boolean {
  return token != null && texts.includes(token.text.toUpperCase());
}

export function isName(token: Token | undefined): token is Token & { kind: "word" | "quoted" } {
  return token?.kind === "word" || token?.kind === "quoted";
}

export function nameOf({ kind, text }: Token): string {
  if (kind !== "quoted") return text;
  const quote = text.charAt(0);
  const inner = text.slice(1, text.length > 1 && text.endsWith(quote) ? -1 : undefined);
  return inner.replaceAll(quote + quote, quote);
}

/** From each statement's first token up to its semicolon. */
export function statementRanges(text: string, dialect: Dialect): Range[] {
  const ranges: Range[] = [];
  let from: number | undefined;
  for (const token of tokenize(text, dialect)) {
    if (token.text === ";") {
      if (from != null) ranges.push({ from, to: token.from });
      from = undefined;
    } else if (token.kind !== "comment") {
      from ??= token.from;
    }
  }
  return from == null ? ranges : [...ranges, { from, to: text.length }];
}

/**
 * The statement that the cursor is in. Between two, it is the one on the cursor's line, else the one
 * that has just been ended, unless a comment has begun to introduce the next.
 */
export function statementAt(text: string, statements: Range[], cursor: number): Range | undefined {
  const before = statements.findLast(({ from }) => from <= cursor);
  const after = statements.find(({ from }) => from > cursor);
  if (!before || !after) return before ?? after;
  // The server's ranges leave out the blanks before the semicolon.
  const semicolon = text.indexOf(";", before.to);
  const lineEnd = text.indexOf("\n", cursor);
  if (!text.slice(semicolon, cursor).includes("\n")) return before;
  return lineEnd >= 0 && /^[\s;]*$/.test(text.slice(semicolon, lineEnd).replace(/^.*/, "")) ? before : after;
}
