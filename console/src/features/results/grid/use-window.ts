import { defaultRangeExtractor, type Range, useVirtualizer, type VirtualItem } from "@tanstack/react-virtual";
import { type RefObject, useCallback, useLayoutEffect } from "react";

import { HEADER_HEIGHT, ROW_HEIGHT } from "./geometry";
import type { Place } from "./selection";

export interface GridWindow {
  rows: VirtualItem[];
  columns: VirtualItem[];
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
    overscan: 8,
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
  return {
    rows: rows.getVirtualItems(),
    columns: columns.getVirtualItems(),
    width: columns.getTotalSize(),
    height: HEADER_HEIGHT + rowCount * ROW_HEIGHT,
  };
}
