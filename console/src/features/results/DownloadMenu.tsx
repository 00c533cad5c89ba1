import { Button, Menu } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";

import { notifyError } from "@/components/feedback";

import { downloadResult, type FileFormat } from "./download";

export function DownloadMenu({ queryId }: { queryId: string }): ReactNode {
  const item = (format: FileFormat, label: string): ReactNode => (
    <Menu.Item onClick={() => void downloadResult(queryId, format).catch(notifyError)}>{label}</Menu.Item>
  );
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" size="compact-sm" fz="xs" flex="none" leftSection={<Download size={14} />}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>All rows, in their original order</Menu.Label>
        {item("csv", "CSV")}
        {item("parquet", "Parquet")}
      </Menu.Dropdown>
    </Menu>
  );
}
