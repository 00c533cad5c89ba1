/** The header's row. */
export const HEADER = -1;

/** Counted from 0, in the order shown. */
export interface Place {
  row: number;
  column: number;
}

/** A rectangle. The keys move `active`, and with Shift `anchor` stays. */
export interface Selection {
  anchor: Place;
  active: Place;
}

/** Both ends are inside. */
export interface Area {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export interface Size {
  rows: number;
  columns: number;
}

export function only(place: Place): Selection {
  return { anchor: place, active: place };
}

export function within({ row, column }: Place, size: Size): Place {
  return {
    row: Math.max(Math.min(row, size.rows - 1), HEADER),
    column: Math.max(Math.min(column, size.columns - 1), 0),
  };
}

/** The header is never part of a range. */
export function extend({ anchor }: Selection, active: Place): Selection {
  if (anchor.row === HEADER) return only(active);
  return { anchor, active: { ...active, row: Math.max(active.row, 0) } };
}

export function areaOf({ anchor, active }: Selection): Area | undefined {
  if (active.row === HEADER) return undefined;
  return {
    top: Math.min(anchor.row, active.row),
    bottom: Math.max(anchor.row, active.row),
    left: Math.min(anchor.column, active.column),
    right: Math.max(anchor.column, active.column),
  };
}

/** Where a key leads, if it is one that moves. `far` is whether Ctrl or Command is held. */
export function moved(from: Place, key: string, far: boolean, page: number, size: Size): Place | undefined {
  const step = far ? Infinity : 1;
  const to = (change: Partial<Place>): Place => within({ ...from, ...change }, size);
  // Only a single step leads up into the header.
  const top = Math.min(from.row, 0);
  switch (key) {
    case "ArrowLeft":
      return to({ column: from.column - step });
    case "ArrowRight":
      return to({ column: from.column + step });
    case "ArrowUp":
      return to({ row: far ? top : from.row - 1 });
    case "ArrowDown":
      return to({ row: from.row + step });
    case "PageUp":
      return to({ row: Math.max(from.row - page, top) });
    case "PageDown":
      return to({ row: from.row + page });
    case "Home":
      return to({ column: 0, row: far ? 0 : from.row });
    case "End":
      return to({ column: Infinity, row: far ? Infinity : from.row });
    default:
      return undefined;
  }
}
