import { MultiSelect, Select } from "@mantine/core";
import type { ReactNode } from "react";

import type { Column } from "@/api/types";

import { isNumeric, kindOf } from "../value-kinds";
import { CHART_KINDS, COMBINATIONS, MOST_SERIES, NO_COLUMN, type Settings } from "./settings";

interface ChartControlsProps {
  columns: Column[];
  settings: Settings;
  onChange: (settings: Settings) => void;
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function ChartControls({ columns, settings, onChange }: ChartControlsProps): ReactNode {
  const change = (fields: Partial<Settings>): void => onChange({ ...settings, ...fields });
  const options = columns.map(({ name }, index) => ({
    value: String(index),
    label: columns.findIndex((other) => other.name === name) < index ? `${name} (column ${index + 1})` : name,
  }));
  const numbers = options.filter((_, index) => isNumeric(kindOf(columns[index]!.type)));
  const columnSelect = (field: "x" | "series", label: string, none: string): ReactNode => (
    <Select
      label={label}
      size="xs"
      searchable={columns.length > 12}
      data={[{ value: String(NO_COLUMN), label: none }, ...options]}
      value={String(settings[field])}
      onChange={(value) => change({ [field]: Number(value) })}
    />
  );
  const isPie = settings.kind === "pie";
  return (
    <>
      <Select
        label="Type"
        size="xs"
        data={CHART_KINDS.map((value) => ({ value, label: capitalised(value) }))}
        value={settings.kind}
        onChange={(kind) => kind && change({ kind })}
      />
      {columnSelect("x", isPie ? "Slices" : "X axis", "Row number")}
      {isPie ? (
        <Select
          label="Size"
          size="xs"
          data={numbers}
          value={settings.y[0]?.toString() ?? null}
          onChange={(value) => change({ y: [Number(value)] })}
        />
      ) : (
        <MultiSelect
          label="Y axis"
          size="xs"
          searchable={numbers.length > 12}
          checkIconPosition="right"
          maxValues={MOST_SERIES}
          data={numbers}
          value={settings.y.map(String)}
          onChange={(values) => change({ y: values.map(Number) })}
        />
      )}
      {!isPie && columnSelect("series", "Series", "None")}
      {settings.kind !== "scatter" && (
        <Select
          label="Combine repeats"
          size="xs"
          data={COMBINATIONS.map((value) => ({
            value,
            label: value === "none" ? "Keep apart" : capitalised(value),
          }))}
          value={settings.combine}
          onChange={(combine) => combine && change({ combine })}
        />
      )}
    </>
  );
}
