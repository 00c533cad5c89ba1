import { SQLDialect } from "@codemirror/lang-sql";
import { type EditorState, type Extension, RangeSet, StateField } from "@codemirror/state";
import { gutterLineClass, GutterMarker } from "@codemirror/view";

import type { Dialect } from "@/api/types";

import { type Range, statementAt, statementRanges } from "./tokens";
import { keywordsOf, typesOf } from "./words";

/** Beyond this, finding the statements at each key would be felt. */
const MOST_MARKED_CHARACTERS = 100_000;

class StatementLine extends GutterMarker {
  override elementClass = "cm-statementLine";
}

/** A bar beside the lines of the statement at the cursor, where there are several. */
function statementBar(dialect: Dialect): Extension {
  const find = ({ doc }: EditorState): { text: string; statements: Range[] } => {
    const text = doc.length > MOST_MARKED_CHARACTERS ? "" : doc.toString();
    return { text, statements: statementRanges(text, dialect) };
  };
  const script = StateField.define({
    create: find,
    update: (value, { docChanged, state }) => (docChanged ? find(state) : value),
  });
  const marker = new StatementLine();
  const bar = gutterLineClass.compute([script, "selection"], (state) => {
    const { text, statements } = state.field(script);
    const { empty, head } = state.selection.main;
    const current = empty && statements.length > 1 && statementAt(text, statements, head);
    if (!current) return RangeSet.empty as RangeSet<GutterMarker>;
    const first = state.doc.lineAt(current.from).number;
    const length = state.doc.lineAt(current.to).number - first + 1;
    return RangeSet.of(
      Array.from({ length }, (_, index) => marker.range(state.doc.line(first + index).from)),
    );
  });
  return [script, bar];
}

export function language(dialect: Dialect): Extension {
  const isSpark = dialect === "spark";
  const { language } = SQLDialect.define({
    keywords: keywordsOf(dialect).join(" "),
    types: typesOf(dialect).join(" "),
    backslashEscapes: isSpark,
    doubleQuotedStrings: isSpark,
    identifierQuotes: isSpark ? "`" : '"',
  });
  return [language, statementBar(dialect)];
}
