// A worksheet's `view`: short texts by name, of which the oldest make room.

const MOST_BYTES = 16_000;

function entriesOf(view: string): [string, string][] {
  try {
    const entries = Object.entries(JSON.parse(view) as Record<string, unknown>);
    return entries.filter((entry): entry is [string, string] => typeof entry[1] === "string");
  } catch {
    // It is empty, or another program's.
    return [];
  }
}

export function readSetting(view: string, name: string): string | undefined {
  return entriesOf(view).find(([key]) => key === name)?.[1];
}

export function withSetting(view: string, name: string, value: string): string {
  const entries = [...entriesOf(view).filter(([key]) => key !== name), [name, value] as const];
  for (; ; entries.shift()) {
    const text = JSON.stringify(Object.fromEntries(entries));
    if (new TextEncoder().encode(text).length <= MOST_BYTES) return text;
  }
}
