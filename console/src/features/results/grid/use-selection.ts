import { type KeyboardEvent, type MouseEvent, useRef, useState } from "react";

import { HEADER_HEIGHT, ROW_HEIGHT } from "./geometry";
import { extend, HEADER, moved, only, type Place, type Selection, type Size, within } from "./selection";

export interface Selecting {
  selection: Selection;
  /** Whether the key was one that moves or selects. */
  takeKey: (event: KeyboardEvent<HTMLElement>) => boolean;
  onMouseDown: (event: MouseEvent) => void;
  onMouseOver: (event: MouseEvent) => void;
}

/** A row's number is in column -1. */
export function placeOf({ target }: MouseEvent): Place | undefined {
  const cell = (target as Element).closest("[aria-colindex]");
  if (!cell) return undefined;
  return {
    row: Number(cell.parentElement?.getAttribute("aria-rowindex")) - 2,
    column: Number(cell.getAttribute("aria-colindex")) - 2,
  };
}

/** The selection, as the keys and the mouse change it. `onMove` is told where a key has led. */
export function useSelection(size: Size, onMove: (place: Place) => void): Selecting {
  const [chosen, choose] = useState(only({ row: HEADER, column: 0 }));
  const selection = { anchor: within(chosen.anchor, size), active: within(chosen.active, size) };
  const isDragging = useRef(false);
  const lastColumn = size.columns - 1;
  const all = { anchor: { row: size.rows - 1, column: lastColumn }, active: { row: 0, column: 0 } };

  const point = (place: Place, extending: boolean): void => {
    const from = extending && selection.anchor.row !== HEADER ? selection.anchor : place;
    if (place.column >= 0) choose(extending ? extend(selection, place) : only(place));
    else if (place.row === HEADER) choose(all);
    else choose({ anchor: { row: from.row, column: lastColumn }, active: { row: place.row, column: 0 } });
  };

  return {
    selection,
    takeKey: (event) => {
      const far = event.ctrlKey || event.metaKey;
      if (far && event.key.toLowerCase() === "a") {
        choose(all);
        return true;
      }
      const page = Math.max(Math.floor((event.currentTarget.clientHeight - HEADER_HEIGHT) / ROW_HEIGHT), 1);
      const place = moved(selection.active, event.key, far, page, size);
      if (!place) return false;
      choose(event.shiftKey ? extend(selection, place) : only(place));
      onMove(place);
      return true;
    },
    onMouseDown: (event) => {
      const place = event.button === 0 ? placeOf(event) : undefined;
      isDragging.current = place !== undefined && place.row !== HEADER;
      if (place) point(place, event.shiftKey && isDragging.current);
    },
    onMouseOver: (event) => {
      if (event.buttons !== 1) isDragging.current = false;
      const place = isDragging.current ? placeOf(event) : undefined;
      if (place && place.row !== HEADER) point(place, true);
    },
  };
}
