import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useId,
  useMemo,
  useRef,
  useState,
} from "react";

import type { Cell, Column } from "@/api/types";
import { notifyError } from "@/components/feedback";
import { copyText } from "@/lib/clipboard";
import { countOf } from "@/lib/format";

import { clampWidth, fitWidths, gutterWidth, HEADER_HEIGHT, reveal, ROW_HEIGHT } from "./grid/geometry";
import classes from "./grid/Grid.module.css";
import { GridFooter } from "./grid/GridFooter";
import { GridHeader, type Sort } from "./grid/GridHeader";
import { GridRow } from "./grid/GridRow";
import { type Area, areaOf, HEADER } from "./grid/selection";
import { toTsv } from "./grid/tsv";
import { placeOf, useSelection } from "./grid/use-selection";
import { useWindow } from "./grid/use-window";
import { type ShownValue, ValueDialog } from "./grid/ValueDialog";
import { canSort, sortRows } from "./sorting";
import { kindOf } from "./value-kinds";

export interface ResultGridProps {
  label: string;
  columns: Column[];
  /** As `format=text` spells them. Keep the same array while they are the same. */
  rows: Cell[][];
  /** Whether these are only the first of more rows, which a sort then says. */
  partial?: boolean;
}

const RESIZE_STEPS = new Map([
  ["ArrowLeft", -24],
  ["ArrowRight", 24],
]);

const KEYS =
  "Arrow keys move, and with Shift select. Enter shows a whole value. In the header, Enter sorts, and " +
  "Shift with the left or right arrow resizes.";

function describe({ top, bottom, left, right }: Area): string {
  return `${countOf(bottom - top + 1, "row")} × ${countOf(right - left + 1, "column")}`;
}

/** Ascending, then descending, then as it came. */
function nextSort(sort: Sort | undefined, column: number): Sort | undefined {
  if (sort?.column !== column) return { column, direction: "ascending" };
  return sort.direction === "ascending" ? { column, direction: "descending" } : undefined;
}

function Grid({ label, columns, rows: given, partial }: ResultGridProps): ReactNode {
  const id = useId();
  const activeId = `${id}-active`;
  const scroller = useRef<HTMLDivElement>(null);
  const kinds = useMemo(() => columns.map(({ type }) => kindOf(type)), [columns]);

  const [sort, setSort] = useState<Sort>();
  const rows = useMemo(
    () => (sort ? sortRows(given, sort.column, kinds[sort.column]!, sort.direction) : given),
    [given, kinds, sort],
  );

  const [resized, setResized] = useState<Record<number, number | undefined>>({});
  const fitted = useMemo(() => fitWidths(columns, given), [columns, given]);
  const widths = useMemo(() => fitted.map((width, column) => resized[column] ?? width), [fitted, resized]);
  const gutter = gutterWidth(rows.length);

  const { selection, takeKey, ...mouse } = useSelection(
    { rows: rows.length, columns: columns.length },
    (place) => reveal(scroller.current!, place, widths, gutter),
  );
  const { active } = selection;
  const area = areaOf(selection);
  const shown = useWindow(scroller, { rowCount: rows.length, widths, gutter, active });

  const [value, setValue] = useState<ShownValue>();
  // A remark holds for as long as the selection that it was made on.
  const [remark, setRemark] = useState<{ text: string; on: string }>();
  const selected = JSON.stringify(selection);
  const isRange = area !== undefined && (area.top < area.bottom || area.left < area.right);

  const resize = (column: number, width?: number): void =>
    setResized({ ...resized, [column]: width === undefined ? undefined : clampWidth(width) });

  const sortBy = (column: number): void => {
    if (!canSort(kinds[column]!)) return setRemark({ text: "This type cannot be sorted here", on: selected });
    setSort(nextSort(sort, column));
    scroller.current!.scrollTop = 0;
  };

  const showValue = (): void =>
    setValue({
      column: columns[active.column]!,
      row: active.row,
      value: rows[active.row]?.[active.column] ?? null,
    });

  const copy = (withNames: boolean): void => {
    if (!area) return;
    const part = <T,>(all: T[]): T[] => all.slice(area.left, area.right + 1);
    copyText(toTsv(part(columns), rows.slice(area.top, area.bottom + 1).map(part), withNames)).then(
      () => setRemark({ text: `Copied ${describe(area)}`, on: selected }),
      notifyError,
    );
  };

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const { key, shiftKey } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    const step = active.row === HEADER && shiftKey ? RESIZE_STEPS.get(key) : undefined;
    if (event.altKey) return;
    if (step) resize(active.column, widths[active.column]! + step);
    else if (isCommand && !shiftKey && key.toLowerCase() === "c") copy(false);
    else if (!isCommand && (key === "Enter" || key === " ")) {
      if (active.row === HEADER) sortBy(active.column);
      else showValue();
    } else if (!takeKey(event)) return;
    event.preventDefault();
  };

  const sizes = { "--row": `${ROW_HEIGHT}px`, "--header": `${HEADER_HEIGHT}px`, "--gutter": `${gutter}px` };
  const sorted = partial ? `Only the first ${countOf(rows.length, "row")} are sorted` : "Sorted";
  return (
    <div className={classes.frame} style={sizes as CSSProperties}>
      <div
        ref={scroller}
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-describedby={id}
        aria-rowcount={rows.length + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={shown.columns.length > 0 ? activeId : undefined}
        aria-multiselectable
        aria-readonly
        className={classes.scroller}
        onKeyDown={onKeyDown}
        onDoubleClick={(event) => (placeOf(event)?.row ?? HEADER) !== HEADER && showValue()}
        {...mouse}
      >
        <div role="rowgroup" className={classes.sheet} style={{ width: shown.width, height: shown.height }}>
          <GridHeader
            columns={columns}
            kinds={kinds}
            shown={shown.columns}
            sort={sort}
            activeColumn={active.row === HEADER ? active.column : undefined}
            activeId={activeId}
            onSort={sortBy}
            onResize={resize}
          />
          {shown.rows.map(({ index }) => (
            <GridRow
              key={index - shown.keyShift}
              index={index}
              values={rows[index]!}
              kinds={kinds}
              shown={shown.columns}
              {...(area &&
                index >= area.top &&
                index <= area.bottom && { left: area.left, right: area.right })}
              {...(index === active.row && { activeColumn: active.column, activeId })}
            />
          ))}
        </div>
      </div>
      {rows.length === 0 && <div className={classes.none}>No rows</div>}
      <span id={id} hidden>
        {KEYS}
      </span>
      <GridFooter
        order={sort && `${sorted} by ${columns[sort.column]!.name}, ${sort.direction}`}
        note={remark?.on === selected ? remark.text : isRange ? describe(area) : ""}
        hasSelection={area !== undefined}
        onUnsort={() => {
          setSort(undefined);
          scroller.current!.focus();
        }}
        onShow={showValue}
        onCopy={copy}
      />
      <ValueDialog shown={value} onClose={() => setValue(undefined)} />
    </div>
  );
}

/** Rows to read, sort and copy. It fills its parent, which must have a height. */
export function ResultGrid(props: ResultGridProps): ReactNode {
  // Other columns start afresh: unsorted, and with widths of their own.
  return <Grid key={JSON.stringify(props.columns)} {...props} />;
}
