import type { ReactNode } from "react";
import { Group, Panel, type PanelProps, Separator, useDefaultLayout } from "react-resizable-panels";

import classes from "./Editor.module.css";

/** A browser that keeps nothing only forgets the sizes. */
const storage = {
  getItem: (key: string): string | null => localStorage.getItem(key),
  setItem: (key: string, value: string): void => {
    try {
      localStorage.setItem(key, value);
    } catch {
      return;
    }
  },
};

interface SplitProps extends Pick<PanelProps, "defaultSize" | "minSize" | "maxSize" | "groupResizeBehavior"> {
  id: string;
  /** Names the handle. */
  label: string;
  orientation: "horizontal" | "vertical";
  children: [ReactNode, ReactNode];
}

/** Two panes with a handle between them, which stays where it was left. The sizes are the first one's. */
export function Split({ id, label, orientation, children, ...sizes }: SplitProps): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    storage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={`${id}-first`} className={classes.pane} {...sizes}>
        {children[0]}
      </Panel>
      <Separator className={classes.handle} aria-label={label} />
      <Panel id={`${id}-second`} className={classes.pane} minSize={80}>
        {children[1]}
      </Panel>
    </Group>
  );
}
