import type { Dialect } from "@/api/types";

import { type Scope, scopeAt } from "./relations";
import { is, isName, nameOf, type Token, tokenize } from "./tokens";

/** The place where a name is being typed. */
export interface Site extends Scope {
  /** Where its last part starts, after any opening quote. */
  from: number;
  isQuoted: boolean;
  /** How much of a quoted part is after the cursor, with the closing quote. */
  tail: number;
  /** The parts before it. */
  qualifier: string[];
  /** Whether it follows AS, where a new name is more likely than a known one. */
  isNew: boolean;
  /** Whether the statement's first word is in small letters. */
  isLowerCase: boolean;
}

function tokensAround(text: string, cursor: number, dialect: Dialect): Token[] {
  let tokens: Token[] = [];
  for (const token of tokenize(text, dialect)) {
    if (token.text !== ";") tokens.push(token);
    else if (token.from < cursor) tokens = [];
    else break;
  }
  return tokens;
}

/** Undefined in a comment, a string or a number. */
export function siteAt(text: string, cursor: number, dialect: Dialect): Site | undefined {
  const all = tokensAround(text, cursor, dialect);
  const touched = all.find(({ from, to }) => from < cursor && cursor <= to);
  const typed = touched?.kind === "symbol" ? undefined : touched;
  if (typed && (!isName(typed) || /^\d/.test(typed.text))) return undefined;

  const isQuoted = typed?.kind === "quoted";
  const isClosed = isQuoted && typed.text.split(typed.text.charAt(0)).length % 2 === 1;
  if (isClosed && cursor === typed.to) return undefined;

  const tokens = all.filter(({ kind }) => kind !== "comment");
  let start = typed?.from ?? cursor;
  const before = tokens.filter(({ from }) => from < start);
  const qualifier: string[] = [];
  for (let part = before.at(-2); is(before.at(-1), ".") && isName(part); part = before.at(-2)) {
    if (/^\d+$/.test(part.text)) return undefined;
    qualifier.unshift(nameOf(part));
    start = part.from;
    before.length -= 2;
  }
  // After "t.", the next word is no part of the name, and may well be FROM.
  const isDangling = (token: Token): boolean => !typed && token.from >= start && token.to <= cursor;
  const others = tokens.filter((token) => !isDangling(token));
  return {
    ...scopeAt(others, start),
    from: (typed?.from ?? cursor) + (isQuoted ? 1 : 0),
    isQuoted,
    tail: isClosed ? typed.to - cursor : 0,
    qualifier,
    isNew: is(before.at(-1), "AS"),
    isLowerCase: /^[a-z]/.test(tokens[0]?.text ?? ""),
  };
}
