import { Box, Button, FileButton, Progress, Text } from "@mantine/core";
import { FileUp, X } from "lucide-react";
import { type ReactNode, useRef } from "react";

import { IconButton } from "@/components/IconButton";
import { formatBytes } from "@/lib/format";

import classes from "./Upload.module.css";
import type { Upload } from "./use-upload";

interface FileFieldProps {
  upload?: Upload;
  error?: string;
  disabled: boolean;
  onChoose: (file?: File) => void;
}

export function FileField({ upload, error, disabled, onChoose }: FileFieldProps): ReactNode {
  const reset = useRef<() => void>(null);
  const button = useRef<HTMLButtonElement>(null);
  const sending = upload && !upload.id && !upload.error;
  const size =
    upload && `${sending ? `${formatBytes(upload.sentBytes)} of ` : ""}${formatBytes(upload.file.size)}`;
  const choose = (file: File | null): void => {
    if (file) onChoose(file);
    // Or else the same file could not be chosen again.
    reset.current?.();
  };
  const remove = (): void => {
    onChoose();
    button.current?.focus();
  };
  return (
    <div className={classes.file} data-empty={!upload || undefined} role="group" aria-label="File">
      <FileUp size={20} />
      <Box flex={1} miw={0}>
        <Text fw={500} truncate>
          {upload?.file.name ?? "Drop a file here"}
        </Text>
        <Text
          size="xs"
          c={error ? "var(--mantine-color-error)" : "dimmed"}
          role={error && "alert"}
          className="tarn-wrap"
        >
          {error ?? size ?? "CSV, JSON, Parquet, ORC or Excel. It may be compressed."}
        </Text>
      </Box>
      {sending && (
        <Progress w={200} aria-label="Upload" value={(100 * upload.sentBytes) / (upload.file.size || 1)} />
      )}
      {upload && error && (
        <Button variant="default" flex="none" disabled={disabled} onClick={() => onChoose(upload.file)}>
          Send again
        </Button>
      )}
      <FileButton onChange={choose} resetRef={reset}>
        {(props) => (
          <Button {...props} ref={button} variant="default" flex="none" disabled={disabled} data-autofocus>
            {upload ? "Choose another" : "Choose a file"}
          </Button>
        )}
      </FileButton>
      {upload && (
        <IconButton
          icon={X}
          label={sending ? "Cancel the upload" : "Remove the file"}
          disabled={disabled}
          onClick={remove}
        />
      )}
    </div>
  );
}
