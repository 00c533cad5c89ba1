import { Modal, Text } from "@mantine/core";
import type { ReactNode } from "react";

import type { Cell, Column } from "@/api/types";
import { CodeBlock } from "@/components/CodeBlock";
import { formatCount } from "@/lib/format";

import { kindOf } from "../value-kinds";
import { indentJson } from "./indent-json";

export interface ShownValue {
  column: Column;
  row: number;
  value: Cell;
}

function Value({ column, row, value }: ShownValue): ReactNode {
  return (
    <>
      <Text c="dimmed" mb="xs" className="tarn-wrap">
        Row {formatCount(row + 1)} · {column.type}
      </Text>
      {value ? (
        <CodeBlock label="Value">{kindOf(column.type) === "nested" ? indentJson(value) : value}</CodeBlock>
      ) : (
        <Text>{value === null ? "NULL: there is no value." : "The value is empty, and not NULL."}</Text>
      )}
    </>
  );
}

/** All of one cell's value. */
export function ValueDialog({ shown, onClose }: { shown?: ShownValue; onClose: () => void }): ReactNode {
  return (
    <Modal
      opened={shown !== undefined}
      onClose={onClose}
      title={shown?.column.name || "Value"}
      size="lg"
      transitionProps={{ exitDuration: 0 }}
    >
      {shown && <Value {...shown} />}
    </Modal>
  );
}
