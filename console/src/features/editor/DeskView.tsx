import { type ReactNode, useLayoutEffect, useRef } from "react";

import code from "./code/Code.module.css";
import type { Desk } from "./desk";
import { RunPanel } from "./runs/RunPanel";
import { TroubleBanner } from "./sheets/TroubleBanner";
import { Split } from "./Split";
import { Toolbar } from "./Toolbar";

function Code({ desk }: { desk: Desk }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const unmount = desk.mount(parent.current!);
    if (!document.activeElement?.closest("[role=dialog], input")) desk.focus();
    return unmount;
  }, [desk]);
  return <div ref={parent} className={code.code} />;
}

export function DeskView({ desk }: { desk: Desk }): ReactNode {
  return (
    <>
      <Toolbar desk={desk} />
      <TroubleBanner desk={desk} />
      <Split
        id="tarn-results"
        label="Resize the results"
        orientation="vertical"
        defaultSize="48%"
        minSize={80}
      >
        <Code desk={desk} />
        <RunPanel desk={desk} />
      </Split>
    </>
  );
}
