import { useTimeout } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";

import { copyText } from "@/lib/clipboard";

import classes from "./CodeBlock.module.css";
import { notifyError } from "./feedback";
import { IconButton } from "./IconButton";

/** Text to read or copy. `label` says what it is. */
export function CodeBlock({ label, children }: { label: string; children: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const { start } = useTimeout(() => setCopied(false), 1500);
  const copy = async (): Promise<void> => {
    await copyText(children);
    setCopied(true);
    start();
  };
  return (
    <div className={classes.block} role="group" aria-label={label}>
      <pre>{children}</pre>
      <IconButton
        icon={copied ? Check : Copy}
        label={copied ? "Copied" : "Copy"}
        onClick={() => void copy().catch(notifyError)}
      />
    </div>
  );
}
