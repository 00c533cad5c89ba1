import { Menu } from "@mantine/core";
import { Copy, Lock, PencilLine, Trash2, Users } from "lucide-react";
import type { ReactNode } from "react";

import { useDomain, useMe } from "@/session/context";

import { type Subject, useActions } from "./actions";

/** What can be done with a worksheet, for a menu. */
export function WorksheetItems({ subject }: { subject: Subject }): ReactNode {
  const me = useMe();
  const { domain } = useDomain();
  const actions = useActions();
  const mayRemove = me.admin || subject.owner === me.name;
  return (
    <>
      <Menu.Item leftSection={<PencilLine />} onClick={() => actions.rename(subject)}>
        Rename or move
      </Menu.Item>
      <Menu.Item leftSection={<Copy />} onClick={() => actions.duplicate(subject)}>
        Duplicate
      </Menu.Item>
      {subject.shared ? (
        <Menu.Item leftSection={<Lock />} disabled={!mayRemove} onClick={() => actions.share(subject)}>
          Stop sharing
        </Menu.Item>
      ) : (
        <Menu.Item
          leftSection={<Users />}
          disabled={!domain}
          onClick={() => actions.share(subject, domain?.name)}
        >
          {domain ? `Share with ${domain.name}` : "Choose a domain to share"}
        </Menu.Item>
      )}
      <Menu.Item
        color="red"
        leftSection={<Trash2 />}
        disabled={!mayRemove}
        onClick={() => actions.remove(subject)}
      >
        Delete
      </Menu.Item>
    </>
  );
}
