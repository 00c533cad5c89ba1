import { defaultRangeExtractor, type Range, useVirtualizer, type VirtualItem } from "@tanstack/react-virtual";
import { type RefObject, useCallback, useLayoutEffect, useRef } from "react";

import { HEADER_HEIGHT, ROW_HEIGHT } from "./geometry";
import type { Place } from "./selection";

const OVERSCAN_ROWS = 5;

export interface GridWindow {
  rows: VirtualItem[];
  columns: VirtualItem[];
  /** A row's key for React is its index less this. */
  keyShift: number;
  width: number;
  height: number;
}

/** The active cell must exist wherever the grid has scrolled, since the focus refers to it. */
function useRangeWith(kept: number): (range: Range) => number[] {
  return useCallback(
    (range) => {
      const indexes = defaultRangeExtractor(range);
      if (kept < 0 || kept >= range.count || indexes.includes(kept)) return indexes;
      return [...indexes, kept].sort((a, b) => a - b);
    },
    [kept],
  );
}

/** After a jump, the new rows take the keys of the old: refilling elements costs less than making them. */
function useKeyShift(range: { startIndex: number; endIndex: number } | null): number {
  const last = useRef({ start: 0, shift: 0 });
  if (range) {
    const distance = range.startIndex - last.current.start;
    const isJump = Math.abs(distance) > range.endIndex - range.startIndex + 2 * OVERSCAN_ROWS;
    last.current = { start: range.startIndex, shift: last.current.shift + (isJump ? distance : 0) };
  }
  return last.current.shift;
}

/** The rows and columns to draw, and the size of all of them. */
export function useWindow(
  scroller: RefObject<HTMLElement | null>,
  { rowCount, widths, gutter, active }: { rowCount: number; widths: number[]; gutter: number; active: Place },
): GridWindow {
  const getScrollElement = (): HTMLElement | null => scroller.current;
  const rows = useVirtualizer({
    getScrollElement,
    count: rowCount,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    overscan: OVERSCAN_ROWS,
    rangeExtractor: useRangeWith(active.row),
  });
  const columns = useVirtualizer({
    getScrollElement,
    horizontal: true,
    count: widths.length,
    estimateSize: (index) => widths[index]!,
    paddingStart: gutter,
    overscan: 2,
    rangeExtractor: useRangeWith(active.column),
  });
  useLayoutEffect(() => columns.measure(), [columns, widths]);
  const shownRows = rows.getVirtualItems();
  const keyShift = useKeyShift(rows.range);
  return {
    rows: shownRows,
    keyShift,
    columns: columns.getVirtualItems(),
    width: columns.getTotalSize(),
    height: HEADER_HEIGHT + rowCount * ROW_HEIGHT,
  };
}
