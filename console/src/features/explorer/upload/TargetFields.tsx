import { Group, Radio, Select, SimpleGrid, TextInput } from "@mantine/core";
import type { ReactNode } from "react";

import type { Target } from "./use-target";

const MOST_CHOICES = 100;

export function TargetFields({ target, error }: { target: Target; error?: string }): ReactNode {
  const { name, choices, problems, choose } = target;
  const many = (count: number): string | undefined =>
    count > MOST_CHOICES ? "There are more than are listed. Type to find one." : undefined;
  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        <Select
          label="Catalog"
          data={choices.catalog}
          value={name.catalog || null}
          error={problems.catalog}
          onChange={(catalog) =>
            choose({ catalog: catalog ?? undefined, database: undefined, table: undefined })
          }
        />
        <Select
          label="Database"
          searchable
          data={choices.database}
          value={name.database || null}
          error={problems.database}
          onChange={(database) => choose({ database: database ?? undefined, table: undefined })}
        />
      </SimpleGrid>
      <Radio.Group
        aria-label="Load into"
        value={target.isNew ? "new" : "existing"}
        onChange={(value) => choose({ isNew: value === "new" })}
      >
        <Group mt={4}>
          <Radio size="xs" value="new" label="New table" />
          <Radio size="xs" value="existing" label="Existing table" />
        </Group>
      </Radio.Group>
      {target.isNew ? (
        <TextInput
          label="Table"
          autoComplete="off"
          value={target.newName}
          error={error}
          onChange={(event) => choose({ newName: event.target.value })}
        />
      ) : (
        <Select
          label="Table"
          searchable
          limit={MOST_CHOICES}
          description={many(choices.table.length)}
          nothingFoundMessage="No such Iceberg table"
          data={choices.table}
          value={name.table || null}
          error={error}
          onChange={(table) => choose({ table: table ?? undefined })}
        />
      )}
    </>
  );
}
