import { api, API_URL, failure, request } from "@/api/client";

export type FileFormat = "csv" | "parquet";

/** Has the browser save a whole result, which it streams to disk. Throws if the server would refuse. */
export async function downloadResult(id: string, format: FileFormat): Promise<void> {
  const url = `${API_URL}/queries/${encodeURIComponent(id)}/download?format=${format}`;
  const probe = await fetch(url, { method: "HEAD" }).catch(() => {
    throw failure(0);
  });
  if (!probe.ok) {
    // Only GET has a body that tells why. It may also succeed by now.
    const params = { path: { id }, query: { format } };
    const body = await request(api.GET("/queries/{id}/download", { params, parseAs: "stream" }));
    await body?.cancel();
  }
  Object.assign(document.createElement("a"), { href: url, download: "" }).click();
}
