/** Names match without regard to case. */
export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function hasName(names: string[] | undefined, name: string): boolean {
  return names?.some((other) => isSameName(other, name)) ?? false;
}

export function withName(names: string[] | undefined, name: string): string[] {
  return hasName(names, name) ? names! : [...(names ?? []), name];
}

/** Gives nothing in place of an empty list, as a resource leaves that out. */
export function withoutName(names: string[] | undefined, name: string): string[] | undefined {
  const rest = names?.filter((other) => !isSameName(other, name));
  return rest?.length ? rest : undefined;
}

export interface People {
  users?: string[];
  groups?: string[];
}

/** The groups and users of all of these, each once, for a cell of a list. */
export function peopleText(...all: (People | undefined)[]): string {
  const groups = new Set(all.flatMap((people) => people?.groups ?? []));
  const users = new Set(all.flatMap((people) => people?.users ?? []));
  return [...groups, ...users].join(", ");
}
