import { type ReactNode, useDeferredValue, useState } from "react";

import { Tree } from "./tree/Tree";
import classes from "./tree/Tree.module.css";
import { TreeBar } from "./TreeBar";

export interface CatalogTreeProps {
  /** Gets the parts of a catalog's, a database's or a table's name, or a column's name alone. */
  onInsert: (parts: string[]) => void;
}

/** The tree with a filter, for picking names. It fills its parent's height. */
export function CatalogTree({ onInsert }: CatalogTreeProps): ReactNode {
  const [filter, setFilter] = useState("");
  const applied = useDeferredValue(filter.trim());
  return (
    <div className={classes.panel}>
      <TreeBar label="Filter tables" value={filter} onChange={setFilter} pt={8} pb={4} />
      <Tree filter={applied} onInsert={(path) => onInsert(path.length > 3 ? path.slice(3) : path)} />
    </div>
  );
}
