const DEEPEST = 40;

/** Changes only the space between tokens, so every digit and every repeated key stays. */
export function indentJson(json: string): string {
  let out = "";
  let depth = 0;
  const newLine = (): string => `\n${"  ".repeat(Math.min(Math.max(depth, 0), DEEPEST))}`;
  for (let at = 0; at < json.length; at++) {
    const char = json[at]!;
    if (char === '"') {
      const start = at;
      for (at++; at < json.length && json[at] !== '"'; at++) if (json[at] === "\\") at++;
      out += json.slice(start, at + 1);
    } else if (json.startsWith("[]", at) || json.startsWith("{}", at)) {
      out += char + json[++at];
    } else if (char === "[" || char === "{") {
      depth++;
      out += char + newLine();
    } else if (char === "]" || char === "}") {
      depth--;
      out += newLine() + char;
    } else if (char === ",") {
      out += char + newLine();
    } else if (char === ":") {
      out += ": ";
    } else if (char > " ") {
      out += char;
    }
  }
  return out;
}
