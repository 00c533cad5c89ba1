import { Button } from "@mantine/core";
import { Copy, CopyPlus, Maximize2 } from "lucide-react";
import type { ReactNode } from "react";

import { IconButton } from "@/components/IconButton";

import classes from "./Grid.module.css";

interface GridFooterProps {
  /** How the rows are sorted, if they are. */
  order?: string;
  /** What is selected, or what was just done. */
  note: string;
  hasSelection: boolean;
  onUnsort: () => void;
  onShow: () => void;
  onCopy: (withNames: boolean) => void;
}

export function GridFooter({
  order,
  note,
  hasSelection,
  onUnsort,
  onShow,
  onCopy,
}: GridFooterProps): ReactNode {
  const button = { size: 22, disabled: !hasSelection, bg: hasSelection ? undefined : "none" };
  return (
    <div className={classes.footer}>
      <span role="status">{order}</span>
      {order && (
        <Button variant="subtle" size="compact-xs" flex="none" onClick={onUnsort}>
          Original order
        </Button>
      )}
      <span role="status" className={classes.note}>
        {note}
      </span>
      <IconButton icon={Maximize2} label="Show the whole value" onClick={onShow} {...button} />
      <IconButton icon={Copy} label="Copy the selection" onClick={() => onCopy(false)} {...button} />
      <IconButton icon={CopyPlus} label="Copy with column names" onClick={() => onCopy(true)} {...button} />
    </div>
  );
}
