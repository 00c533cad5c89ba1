import { api, API_URL, CONSOLE_HEADERS, failure } from "@/api/client";
import type { Schemas } from "@/api/types";

/** Gives the upload's id. Unlike `fetch`, XMLHttpRequest tells how much has been sent. */
export function sendFile(
  file: File,
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", `${API_URL}/uploads?${new URLSearchParams({ name: file.name })}`);
    const headers = { ...CONSOLE_HEADERS, "Content-Type": "application/octet-stream" };
    for (const [name, value] of Object.entries(headers)) call.setRequestHeader(name, value);
    call.responseType = "json";
    let isSent = false;
    call.upload.onprogress = ({ loaded }) => onProgress(loaded);
    call.upload.onload = () => (isSent = true);
    call.onload = () =>
      call.status === 201
        ? resolve((call.response as Schemas["Upload"]).id)
        : reject(failure(call.status, call.response));
    call.onerror = () =>
      reject(new Error("The upload broke off. The file cannot be read, or the server is out of reach."));
    call.onabort = () => reject(new Error("The upload was cancelled."));
    // Once the server has it all, only its id can delete it.
    signal.addEventListener("abort", () => isSent || call.abort());
    call.send(file);
  });
}

/** Outlives the page. One that this fails to delete expires by itself. */
export function deleteUpload(id: string): void {
  api.DELETE("/uploads/{id}", { params: { path: { id } }, keepalive: true }).catch(() => undefined);
}
