import { Kbd, Table } from "@mantine/core";
import type { ReactNode } from "react";

import { MOD } from "./code/basics";

const SHORTCUTS: [action: string, ...keys: string[]][] = [
  ["Run the selection, or the statement at the cursor", MOD, "Enter"],
  ["Run the whole script", MOD, "Shift", "Enter"],
  ["Complete a name", "Ctrl", "Space"],
  ["Find and replace", MOD, "F"],
  ["Comment lines out or in", MOD, "/"],
  ["Select the next occurrence too", MOD, "D"],
  ["Go to the error", "F8"],
  ["Leave the editor, one after the other", "Esc", "Tab"],
];

export function Shortcuts(): ReactNode {
  return (
    <Table horizontalSpacing={0}>
      <Table.Tbody>
        {SHORTCUTS.map(([action, ...keys]) => (
          <Table.Tr key={action}>
            <Table.Td>{action}</Table.Td>
            <Table.Td ta="right">
              {keys.map((key) => (
                <Kbd key={key} ml={4}>
                  {key}
                </Kbd>
              ))}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
