// The list of worksheets, as rows.

import type { Summary } from "./worksheets";

export type Row = { key: string; depth: number } & (
  | { kind: "heading"; name: string }
  | { kind: "folder"; name: string; path: string; isOpen: boolean; worksheets: Summary[] }
  | { kind: "worksheet"; worksheet: Summary; showsFolder: boolean }
  | { kind: "stuck"; name: string; sheet: string }
);

const { compare } = new Intl.Collator("en", { numeric: true });

/** Every folder that holds one of the worksheets, also indirectly. */
export function foldersOf(worksheets: Summary[]): string[] {
  const paths = worksheets.flatMap(({ folder }) =>
    folder ? folder.split("/").map((_, index, names) => names.slice(0, index + 1).join("/")) : [],
  );
  return [...new Set(paths)].sort(compare);
}

function worksheetRows(worksheets: Summary[], depth: number, showsFolder: boolean): Row[] {
  return worksheets
    .toSorted((a, b) => compare(a.name, b.name))
    .map((worksheet) => ({ kind: "worksheet", key: worksheet.id, depth, worksheet, showsFolder }));
}

function folderRows(worksheets: Summary[], above: string[], section: string, closed: string[]): Row[] {
  const depth = above.length;
  const groups = Map.groupBy(worksheets, ({ folder }) => folder.split("/")[depth] ?? "");
  const names = [...groups.keys()].filter(Boolean).sort(compare);
  const folders = names.flatMap((name): Row[] => {
    const inner = groups.get(name) ?? [];
    const path = [...above, name].join("/");
    const key = `${section}/${path}`;
    const isOpen = !closed.includes(key);
    const rows = isOpen ? folderRows(inner, [...above, name], section, closed) : [];
    return [{ kind: "folder", key, depth, name, path, isOpen, worksheets: inner }, ...rows];
  });
  return [...folders, ...worksheetRows(groups.get("") ?? [], depth, false)];
}

/** `closed` are the keys of folders. A search finds its words in names and folders, and lists flatly. */
export function outline(worksheets: Summary[], search: string, closed: string[]): Row[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = worksheets.filter(({ name, folder }) =>
    words.every((word) => `${folder}/${name}`.toLowerCase().includes(word)),
  );
  return ["Private", "Shared"].flatMap((name): Row[] => {
    const own = found.filter(({ shared }) => shared === (name === "Shared"));
    if (own.length === 0) return [];
    const rows = words.length > 0 ? worksheetRows(own, 0, true) : folderRows(own, [], name, closed);
    return [{ kind: "heading", key: name, depth: 0, name }, ...rows];
  });
}
