import { Info } from "lucide-react";
import type { ReactNode } from "react";

import classes from "./Result.module.css";

/** A strip that tells how what is shown below differs from the whole. */
export function Notice({ children, action }: { children: ReactNode; action?: ReactNode }): ReactNode {
  return (
    <div className={classes.notice}>
      <Info size={14} />
      <span role="status">{children}</span>
      {action}
    </div>
  );
}
