import type { Dialect } from "@/api/types";

/** A catalog, a database, a table or a column, or several of them as one name. Always in quotes. */
export function quoteName(parts: string[], dialect: Dialect = "spark"): string {
  const quote = dialect === "spark" ? "`" : '"';
  return parts.map((part) => quote + part.replaceAll(quote, quote + quote) + quote).join(".");
}

/** A string in Spark SQL, for where a parameter cannot stand. `${` would start a variable. */
export function quoteString(text: string): string {
  return `'${text.replace(/['\\]|(?<=\$)\{/g, "\\$&")}'`;
}
