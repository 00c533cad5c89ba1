import { Button, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useIsMutating } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import type { ReactNode } from "react";

import type { TableName } from "@/lib/links";

import { LOAD_KEY, UploadForm } from "./UploadForm";

/** Opens the dialog that loads a file into a table, at first in or at `place`. */
export function UploadButton({ place }: { place: Partial<TableName> }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const loading = useIsMutating({ mutationKey: LOAD_KEY }) > 0;
  return (
    <>
      <Button variant={place.table ? "default" : "filled"} leftSection={<Upload />} onClick={open}>
        Upload a file
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title="Upload a file"
        size={900}
        closeOnClickOutside={false}
        closeOnEscape={!loading}
        closeButtonProps={{ "aria-label": "Close", disabled: loading }}
      >
        <UploadForm place={place} onClose={close} />
      </Modal>
    </>
  );
}
