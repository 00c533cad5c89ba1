// A resource while it is edited. It starts as the stored document and changes only by path, so that a field
// which no form shows stays as it is. Paths are spelt as in the server's errors: "allow[0].groups".

export type Draft = Readonly<Record<string, unknown>>;

function steps(path: string): string[] {
  return path.match(/[^.[\]]+/g) ?? [];
}

function isObject(value: unknown): value is Draft {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isList(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

function isTextList(value: unknown): value is string[] {
  return isList(value) && value.every((item) => typeof item === "string");
}

function fieldsOf(...objects: Draft[]): string[] {
  return [...new Set(objects.flatMap((object) => Object.keys(object)))];
}

export function valueAt(draft: Draft | undefined, path: string): unknown {
  return steps(path).reduce<unknown>((value, step) => (value as Draft | undefined)?.[step], draft);
}

function replaced(holder: unknown, [step, ...rest]: string[], value: unknown): unknown {
  if (step === undefined) return value;
  if (isList(holder)) return holder.with(Number(step), replaced(holder[Number(step)], rest, value) ?? {});
  const object = { ...(holder as Draft | undefined) };
  object[step] = replaced(object[step], rest, value);
  if (object[step] === undefined) delete object[step];
  return Object.keys(object).length > 0 ? object : undefined;
}

/** `undefined` removes the field, and the objects that this leaves empty, other than a list's items. */
export function withValue(draft: Draft, path: string, value: unknown): Draft {
  return (replaced(draft, steps(path), value) ?? {}) as Draft;
}

export function isSame(a: unknown, b: unknown): boolean {
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (isObject(a) && isObject(b)) return fieldsOf(a, b).every((field) => isSame(a[field], b[field]));
  return a === b;
}

/** The paths at which two drafts differ. A list counts as one value. */
export function changedPaths(before: Draft, after: Draft, prefix = ""): string[] {
  return fieldsOf(before, after).flatMap((field) => {
    const [was, is] = [before[field], after[field]];
    if (isSame(was, is)) return [];
    const [wasObject, isNowObject] = [was ?? {}, is ?? {}];
    const inner =
      isObject(wasObject) && isObject(isNowObject) && !("stored" in wasObject || "stored" in isNowObject)
        ? changedPaths(wasObject, isNowObject, `${prefix}${field}.`)
        : [];
    return inner.length > 0 ? inner : [prefix + field];
  });
}

export interface Rebased {
  draft: Draft;
  /** Where both changed a value in different ways, and mine took the place of theirs. */
  clashes: string[];
}

/** Repeats on `theirs` what turned `base` into `mine`. In a list of names, each name is added or removed. */
export function rebase(base: Draft, mine: Draft, theirs: Draft): Rebased {
  let draft = theirs;
  const clashes: string[] = [];
  for (const path of changedPaths(base, mine)) {
    const [was, wanted, found] = [base, mine, theirs].map((one) => valueAt(one, path));
    const [wasNames, myNames, theirNames] = [was ?? [], wanted ?? [], found ?? []];
    if (isTextList(wasNames) && isTextList(myNames) && isTextList(theirNames)) {
      const kept = theirNames.filter((name) => myNames.includes(name) || !wasNames.includes(name));
      const names = [...new Set([...kept, ...myNames.filter((name) => !wasNames.includes(name))])];
      draft = withValue(draft, path, names.length > 0 ? names : undefined);
    } else {
      if (!isSame(found, was) && !isSame(found, wanted)) clashes.push(path);
      draft = withValue(draft, path, wanted);
    }
  }
  return { draft, clashes };
}

/**
 * Like `rebase`, for what another person has saved. A list of rules that both changed is `yielded` to them:
 * mine would put back, unseen, whomever they took out of it.
 */
export function combine(base: Draft, mine: Draft, theirs: Draft): Rebased & { yielded: string[] } {
  const { draft, clashes } = rebase(base, mine, theirs);
  const yielded = clashes.filter((path) => [mine, theirs].some((one) => isList(valueAt(one, path))));
  return {
    draft: yielded.reduce((result, path) => withValue(result, path, valueAt(theirs, path)), draft),
    clashes: clashes.filter((path) => !yielded.includes(path)),
    yielded,
  };
}

/** Whether `path` is `outer`, or lies in it. */
export function liesIn(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);
}
