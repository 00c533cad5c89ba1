import { useQueryClient } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";

import { confirmAction, notifyDone, notifyError } from "@/components/feedback";
import { IconButton } from "@/components/IconButton";

import { refreshAfterChange } from "../frame/store";

interface RemoveMemberButtonProps {
  name: string;
  /** The name of the group or domain. */
  from: string;
  remove: () => Promise<void>;
}

export function RemoveMemberButton({ name, from, remove }: RemoveMemberButtonProps): ReactNode {
  const cache = useQueryClient();
  const ask = async (button: HTMLElement): Promise<void> => {
    const text = `${name} is no longer a member of ${from}, from the next statement on.`;
    if (!(await confirmAction({ title: "Remove this member?", text, verb: "Remove" }))) return;
    // This button goes with its row.
    const nextFocus = button.closest("section")?.querySelector<HTMLElement>("[type=submit]");
    await remove();
    await refreshAfterChange(cache);
    notifyDone(`Removed ${name}.`);
    nextFocus?.focus();
  };
  return (
    <IconButton
      icon={X}
      label={`Remove ${name}`}
      onClick={(event) => void ask(event.currentTarget).catch(notifyError)}
    />
  );
}
