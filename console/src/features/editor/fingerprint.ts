/** Stands for a text that need only be recognised. Browsers withhold their hashes on plain HTTP. */
export function fingerprint(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return [text.length, low >>> 0, high >>> 0].map((part) => part.toString(36)).join("-");
}

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
