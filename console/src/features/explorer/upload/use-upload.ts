import { useEffect, useState } from "react";

import { deleteUpload, sendFile } from "./transfer";

export interface Upload {
  file: File;
  sentBytes: number;
  /** Once the server has it. */
  id?: string;
  error?: Error;
}

/** Sends each file that is chosen, also the same one again, and deletes it when it is left behind. */
export function useUpload(): [Upload | undefined, (file?: File) => void] {
  const [choice, setChoice] = useState<{ file?: File }>({});
  const [upload, setUpload] = useState<Upload>();
  useEffect(() => {
    const { file } = choice;
    if (!file) return;
    const left = new AbortController();
    const update = (facts: Partial<Upload>): void => {
      if (!left.signal.aborted) setUpload({ file, sentBytes: file.size, ...facts });
    };
    let id: string | undefined;
    const leave = (): void => {
      left.abort();
      if (id) deleteUpload(id);
    };
    sendFile(file, left.signal, (sentBytes) => update({ sentBytes })).then(
      (given) => {
        id = given;
        if (left.signal.aborted) leave();
        update({ id });
      },
      (error: Error) => update({ error }),
    );
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, [choice]);
  const choose = (file?: File): void => {
    setChoice({ file });
    setUpload(file && { file, sentBytes: 0 });
  };
  return [upload, choose];
}
