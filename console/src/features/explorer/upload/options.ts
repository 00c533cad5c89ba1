// The loader's options that have a field of their own.

export interface OptionField {
  key: string;
  label: string;
  /** Those that take it. */
  formats?: string[];
  /** Without them it is typed. */
  choices?: { value: string; label: string }[];
  example?: string;
}

function choices(labels: Record<string, string>): OptionField["choices"] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

const FIELDS: OptionField[] = [
  {
    key: "format",
    label: "Format",
    choices: choices({
      csv: "CSV",
      tsv: "TSV",
      json: "JSON",
      jsonl: "JSON Lines",
      parquet: "Parquet",
      orc: "ORC",
      xlsx: "Excel",
    }),
  },
  {
    key: "delimiter",
    label: "Delimiter",
    formats: ["csv"],
    choices: choices({ ",": "Comma", ";": "Semicolon", "\\t": "Tab", "|": "Bar", " ": "Space" }),
  },
  {
    key: "header",
    label: "Header row",
    formats: ["csv", "xlsx"],
    choices: choices({ true: "Yes", false: "No" }),
  },
  {
    key: "decimal",
    label: "Decimal mark",
    formats: ["csv", "xlsx"],
    choices: choices({ ".": "Point", ",": "Comma" }),
  },
  { key: "sheet", label: "Sheet", formats: ["xlsx"], example: "Its name or number" },
  { key: "records", label: "Records", formats: ["json"], example: "A key, such as data" },
  { key: "encoding", label: "Encoding", formats: ["csv", "json"], example: "Detect" },
  { key: "dateformat", label: "Date format", formats: ["csv", "json", "xlsx"], example: "Like dd/MM/yyyy" },
];

const FORMATS: [RegExp, string][] = [
  [/(^|\.)(nd)?jsonl?(\.\w+)?$/i, "json"],
  [/(^|\.)xls[xm]$/i, "xlsx"],
  [/(^|\.)(parquet|orc)$/i, "columns"],
];

/** What has been typed. An empty value leaves the option to the loader. */
export interface Options {
  values: Record<string, string>;
  /** Lines of key=value. */
  other: string;
}

/** The name only chooses which fields show. The loader looks at the file itself. */
export function fieldsFor(fileName: string, { values }: Options): OptionField[] {
  const format = FORMATS.find(([pattern]) => pattern.test(values.format || fileName))?.[1] ?? "csv";
  return FIELDS.filter(({ formats }) => formats?.includes(format) ?? true);
}

function otherLines({ other }: Options): string[] {
  return other.split("\n").filter((line) => line.trim());
}

export function otherProblem(options: Options): string | undefined {
  const wrong = otherLines(options).find((line) => line.trim().indexOf("=") < 1);
  return wrong && `Write “${wrong}” as name=value.`;
}

/** Those of fields that are not showing are left out. */
export function chosenOptions(fields: OptionField[], options: Options): Record<string, string> {
  const own = fields
    .map(({ key }): [string, string] => [key, options.values[key] ?? ""])
    .filter(([, value]) => value);
  const other = otherLines(options).map((line): [string, string] => {
    const at = line.indexOf("=");
    return [line.slice(0, at).trim().toLowerCase(), line.slice(at + 1).trim()];
  });
  return Object.fromEntries([...own, ...other]);
}
