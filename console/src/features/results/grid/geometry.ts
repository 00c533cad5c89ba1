// The grid's sizes, in pixels. Values are in a monospaced font, so their length gives their width.

import type { Cell, Column } from "@/api/types";

import { isNumeric, kindOf } from "../value-kinds";
import type { Place } from "./selection";

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 42;

const CHARACTER = 7.25;
const PADDING = 22;
const SAMPLE = 200;

export function gutterWidth(rowCount: number): number {
  return Math.ceil(Math.max(String(rowCount).length, 3) * CHARACTER + 16);
}

export function clampWidth(width: number): number {
  return Math.round(Math.min(Math.max(width, 48), 2000));
}

/** Text goes by the first rows, so that columns keep still as more arrive. Numbers go by all over. */
export function fitWidths(columns: Column[], rows: Cell[][]): number[] {
  const first = rows.slice(0, SAMPLE);
  const spread = first.map(
    (_, index) => rows[rows.length - 1 - Math.floor((index * rows.length) / first.length)]!,
  );
  return columns.map(({ name, type }, index) => {
    const sample = isNumeric(kindOf(type)) ? first.concat(spread) : first;
    const longest = Math.max(0, ...sample.map((row) => row[index]?.length ?? 4));
    const header = Math.max(Math.min(name.length, 32) * 7.5 + 18, Math.min(type.length, 36) * 6);
    return Math.ceil(Math.max(64, header, Math.min(longest, 44) * CHARACTER) + PADDING);
  });
}

/** Scrolls no more than it takes to show a cell clear of the header and the row numbers. */
export function reveal(
  scroller: HTMLElement,
  { row, column }: Place,
  widths: number[],
  gutter: number,
): void {
  const nearest = (now: number, start: number, size: number, room: number): number =>
    Math.min(Math.max(now, start + size - room), start);
  const left = widths.slice(0, column).reduce((sum, width) => sum + width, 0);
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  scroller.scrollTo(
    nearest(scrollLeft, left, widths[column] ?? 0, clientWidth - gutter),
    row < 0 ? scrollTop : nearest(scrollTop, row * ROW_HEIGHT, ROW_HEIGHT, clientHeight - HEADER_HEIGHT),
  );
}
