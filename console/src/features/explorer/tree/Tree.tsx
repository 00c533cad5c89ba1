import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useId, useRef, useState } from "react";

import { findTyped, moveBy } from "./keys";
import { keyOf, type Path, type TreeRow } from "./rows";
import classes from "./Tree.module.css";
import { TreeItem } from "./TreeItem";
import { useTree } from "./use-tree";

const ROW_HEIGHT = 26;
const TYPING_PAUSE_MS = 700;

interface TreeProps {
  filter?: string;
  selected?: Path;
  /** For a click or Enter. */
  onSelect?: (path: Path) => void;
  /** For Enter, a row's arrow, or a double click on a column. */
  onInsert?: (path: Path) => void;
}

/** Apart from what loads the rows, so that scrolling does not make them again. */
function Rows(props: TreeProps & ReturnType<typeof useTree>): ReactNode {
  const { rows, setOpen, selected = [], onSelect, onInsert } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const typing = useRef({ text: "", time: 0 });
  const [activeKey, setActiveKey] = useState<string>();
  const indexOf = (key?: string): number => rows.findIndex((row) => row.key === key);
  const active = Math.max(indexOf(activeKey), 0);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]!.key, [rows]),
    estimateSize: () => ROW_HEIGHT,
    // The active row must exist for screen readers, even out of sight.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
    overscan: 10,
    paddingStart: 4,
    paddingEnd: 4,
  });

  const selectedKey = keyOf(selected);
  const selectedIndex = indexOf(selectedKey);
  const revealed = useRef("");
  useEffect(() => {
    if (selectedIndex < 0 || revealed.current === selectedKey) return;
    revealed.current = selectedKey;
    setActiveKey(selectedKey);
    virtual.scrollToIndex(selectedIndex);
  }, [selectedKey, selectedIndex, virtual]);

  const toggle = (row: TreeRow): void => {
    setActiveKey(row.key);
    if (row.open !== undefined) setOpen(row, !row.open);
  };
  const choose = (row: TreeRow): void => {
    setActiveKey(row.key);
    if (row.note) row.retry?.();
    else if (onSelect && row.key !== selectedKey) onSelect(row.path);
    else toggle(row);
  };
  const moveTo = (index: number): void => {
    setActiveKey(rows[index]?.key);
    virtual.scrollToIndex(index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, timeStamp } = event;
    const row = rows[active];
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const target = moveBy(key, rows, active);
    if (key === " " || (key === "ArrowRight" && row.open === false) || (key === "ArrowLeft" && row.open)) {
      toggle(row);
    } else if (target !== undefined) {
      moveTo(target);
    } else if (key === "Enter") {
      if (onInsert && !row.note) onInsert(row.path);
      else choose(row);
    } else if (key.length === 1) {
      const { text, time } = typing.current;
      typing.current = { text: timeStamp - time < TYPING_PAUSE_MS ? text + key : key, time: timeStamp };
      moveTo(findTyped(typing.current.text, rows, active));
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <div
      ref={scroller}
      role="tree"
      aria-label="Catalogs"
      aria-description={onInsert && "Enter inserts the name."}
      aria-activedescendant={`${id}-${active}`}
      tabIndex={0}
      className={classes.tree}
      onKeyDown={onKeyDown}
    >
      <div className={classes.rows} style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]!;
          const insert = onInsert && (() => onInsert(row.path));
          return (
            <TreeItem
              key={row.key}
              ref={row.note === "error" ? virtual.measureElement : undefined}
              id={`${id}-${index}`}
              row={row}
              top={start}
              aria-selected={index === selectedIndex}
              data-index={index}
              data-active={index === active || undefined}
              onClick={() => choose(row)}
              onDoubleClick={row.level === 4 && !row.note ? insert : undefined}
              onToggle={() => toggle(row)}
              onInsert={insert}
            />
          );
        })}
      </div>
    </div>
  );
}

/** The chosen domain's catalogs, down to their columns. It fills a column of a flex box. */
export function Tree(props: TreeProps): ReactNode {
  return <Rows {...props} {...useTree(props.filter ?? "", props.selected ?? [])} />;
}
