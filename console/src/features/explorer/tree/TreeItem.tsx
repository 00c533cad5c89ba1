import { ChevronRight, CornerDownLeft } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";

import type { TreeRow } from "./rows";
import classes from "./Tree.module.css";

interface TreeItemProps extends Omit<ComponentProps<"div">, "onToggle"> {
  row: TreeRow;
  top: number;
  onToggle: () => void;
  onInsert?: () => void;
}

function alone(action: () => void): (event: MouseEvent) => void {
  return (event) => {
    event.stopPropagation();
    action();
  };
}

/** Its chevron and its arrow are for the mouse. The tree's keys do the same. */
export function TreeItem({ row, top, onToggle, onInsert, ...props }: TreeItemProps): ReactNode {
  const style = { "--level": row.level, translate: `0 ${top}px` };
  return (
    <div
      role="treeitem"
      aria-level={row.level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={row.open}
      className={classes.row}
      data-note={row.note}
      style={style}
      {...props}
    >
      <span className={classes.chevron} onClick={alone(onToggle)}>
        {row.open !== undefined && <ChevronRight />}
      </span>
      {row.icon && <row.icon />}
      <span className={classes.name} title={row.label}>
        {row.label} {row.retry && <u>Try again</u>}
      </span>
      <span className={classes.detail} title={row.detail}>
        {row.detail}
      </span>
      {onInsert && !row.note && (
        <span
          className={classes.insert}
          title="Insert the name (Enter)"
          aria-hidden
          onClick={alone(onInsert)}
        >
          <CornerDownLeft />
        </span>
      )}
    </div>
  );
}
