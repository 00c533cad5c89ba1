import type { VirtualItem } from "@tanstack/react-virtual";
import { memo, type ReactNode } from "react";

import type { Cell } from "@/api/types";

import { isNumeric, type ValueKind } from "../value-kinds";
import { HEADER_HEIGHT, ROW_HEIGHT } from "./geometry";
import classes from "./Grid.module.css";

/** More than the widest column has room for. */
const LONGEST = 300;

function oneLine(text: string): string {
  const start = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  return start.replace(/\r\n?|\n/g, "↵").replaceAll("\t", "⇥");
}

interface GridRowProps {
  index: number;
  values: Cell[];
  kinds: ValueKind[];
  shown: VirtualItem[];
  /** The first and the last selected column, if the row has any. */
  left?: number;
  right?: number;
  /** Set if the active cell is in this row. */
  activeColumn?: number;
  activeId?: string;
}

/** Its properties are flat, so that scrolling draws only the rows that come into view. */
export const GridRow = memo(function GridRow(props: GridRowProps): ReactNode {
  const { index, values, kinds, shown, left = Infinity, right = -1, activeColumn, activeId } = props;
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      className={classes.row}
      style={{ top: HEADER_HEIGHT + index * ROW_HEIGHT }}
    >
      <div role="rowheader" aria-colindex={1} className={classes.number}>
        {index + 1}
      </div>
      {shown.map(({ index: column, start, size }) => {
        const value = values[column] ?? null;
        return (
          <div
            key={column}
            id={column === activeColumn ? activeId : undefined}
            role="gridcell"
            aria-colindex={column + 2}
            aria-selected={column >= left && column <= right}
            aria-label={value === null ? "NULL, no value" : undefined}
            className={classes.cell}
            data-numeric={isNumeric(kinds[column]!) || undefined}
            style={{ left: start, width: size }}
          >
            {value === null ? <span className={classes.null}>NULL</span> : oneLine(value)}
          </div>
        );
      })}
    </div>
  );
});
