// Figures about data, for people. The values in a table never pass through these: they stay text.

const COUNT = new Intl.NumberFormat("en");
const BYTE_UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];

/** Takes the digits of a 64-bit integer too. */
export function formatCount(count: number | string): string {
  return COUNT.format(typeof count === "string" ? BigInt(count) : count);
}

/** Like "1 row" or "1,200 rows". */
export function countOf(count: number | string, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${Number(count) === 1 ? noun : plural}`;
}

/** In powers of 1024, as the server's settings are. */
export function formatBytes(bytes: number | string): string {
  let size = Number(bytes);
  let unit = 0;
  for (; size >= 1024 && unit < BYTE_UNITS.length - 1; unit++) size /= 1024;
  return `${size.toFixed(unit > 0 && size < 100 ? 1 : 0)} ${BYTE_UNITS[unit]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Like "2024-01-31 12:00:00", in the browser's time zone. A text must name its zone. */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", " ");
}
