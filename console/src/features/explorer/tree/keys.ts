import type { TreeRow } from "./rows";

const PAGE_ROWS = 15;

/** The index of the row that a key moves to, if it is one that moves. */
export function moveBy(key: string, rows: TreeRow[], at: number): number | undefined {
  const level = rows[at]?.level ?? 1;
  const parent = rows.findLastIndex((row, index) => index < at && row.level < level);
  const target = new Map([
    ["ArrowDown", at + 1],
    ["ArrowUp", at - 1],
    ["PageDown", at + PAGE_ROWS],
    ["PageUp", at - PAGE_ROWS],
    ["Home", 0],
    ["End", rows.length - 1],
    ["ArrowRight", rows[at]?.open ? at + 1 : at],
    ["ArrowLeft", parent < 0 ? at : parent],
  ]).get(key);
  return target === undefined ? undefined : Math.max(0, Math.min(target, rows.length - 1));
}

/** The next row whose name starts with what was typed. One letter moves on; more may stay. */
export function findTyped(typed: string, rows: TreeRow[], at: number): number {
  const starts = (row: TreeRow): boolean =>
    !row.note && row.label.toLowerCase().startsWith(typed.toLowerCase());
  const from = typed.length > 1 ? at : at + 1;
  const later = rows.findIndex((row, index) => index >= from && starts(row));
  const found = later >= 0 ? later : rows.findIndex(starts);
  return found >= 0 ? found : at;
}
