import type { VirtualItem } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useRef } from "react";

import type { Column } from "@/api/types";

import { canSort, type Direction } from "../sorting";
import { isNumeric, type ValueKind } from "../value-kinds";
import classes from "./Grid.module.css";

export interface Sort {
  column: number;
  direction: Direction;
}

interface ResizerProps {
  width: number;
  /** Without a width, the column fits its values again. */
  onResize: (width?: number) => void;
}

/** For the mouse. The keyboard has Shift with the arrows. */
function Resizer({ width, onResize }: ResizerProps): ReactNode {
  const leftEdge = useRef(0);
  return (
    <div
      aria-hidden
      className={classes.resizer}
      onPointerDown={(event) => {
        leftEdge.current = event.clientX - width;
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId))
          onResize(event.clientX - leftEdge.current);
      }}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={() => onResize()}
    />
  );
}

interface GridHeaderProps {
  columns: Column[];
  kinds: ValueKind[];
  shown: VirtualItem[];
  sort?: Sort;
  activeColumn?: number;
  activeId: string;
  onSort: (column: number) => void;
  onResize: (column: number, width?: number) => void;
}

export function GridHeader(props: GridHeaderProps): ReactNode {
  const { columns, kinds, shown, sort, activeColumn, activeId, onSort, onResize } = props;
  return (
    <div role="row" aria-rowindex={1} className={classes.header}>
      <div role="columnheader" aria-colindex={1} className={classes.number}>
        <span className="tarn-unseen">Row</span>
      </div>
      {shown.map(({ index, start, size }) => {
        const { name, type } = columns[index]!;
        const direction = sort?.column === index ? sort.direction : undefined;
        return (
          <div
            key={index}
            id={index === activeColumn ? activeId : undefined}
            role="columnheader"
            aria-colindex={index + 2}
            aria-sort={direction}
            title={`${name}\n${type}`}
            className={classes.heading}
            data-numeric={isNumeric(kinds[index]!) || undefined}
            data-sortable={canSort(kinds[index]!) || undefined}
            style={{ left: start, width: size }}
            onClick={() => onSort(index)}
          >
            <div className={classes.name}>
              <span>{name}</span>
              {direction && (direction === "ascending" ? <ArrowUp size={13} /> : <ArrowDown size={13} />)}
            </div>
            <div className={classes.type}>{type}</div>
            <Resizer width={size} onResize={(width) => onResize(index, width)} />
          </div>
        );
      })}
    </div>
  );
}
