import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Transaction } from "@codemirror/state";
import {
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { styleNonce } from "@/lib/nonce";

import classes from "./Code.module.css";

/** The key that goes with Enter, as this keyboard calls it. */
export const MOD = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: classes.keyword },
  { tag: [tags.typeName, tags.special(tags.string)], class: classes.type },
  { tag: tags.string, class: classes.string },
  { tag: [tags.number, tags.bool, tags.null], class: classes.number },
  { tag: tags.comment, class: classes.comment },
]);

const PHRASES = {
  next: "Next",
  previous: "Previous",
  all: "Select all",
  "match case": "Match case",
  regexp: "Regular expression",
  "by word": "Whole words",
  replace: "Replace",
  "replace all": "Replace all",
  close: "Close",
};

/** Tab indents, except for someone who is only passing through. After Escape, CodeMirror lets it leave. */
function tabKey(): Extension {
  let isAtWork = false;
  return [
    EditorView.domEventObservers({ blur: () => void (isAtWork = false) }),
    EditorView.updateListener.of(({ selectionSet, docChanged, view }) => {
      if (view.hasFocus && (selectionSet || docChanged)) isAtWork = true;
    }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => isAtWork && indentMore(view),
        shift: (view) => isAtWork && indentLess(view),
      },
    ]),
  ];
}

/** Left to itself, Chromium carries the replaced text's colour over as a style, which the page forbids. */
function typeOverSelection(event: InputEvent, view: EditorView): boolean {
  const { state } = view;
  const { from, to } = state.selection.main;
  const text = event.data;
  if (event.inputType !== "insertText" || event.isComposing || text == null || from === to) return false;
  const insert = (): Transaction =>
    state.update(state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
  const isTaken = state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, text, insert));
  if (!isTaken) view.dispatch(insert());
  return true;
}

/** All that an editor has whatever its dialect. */
export function basics(): Extension {
  return [
    EditorView.cspNonce.of(styleNonce),
    EditorView.contentAttributes.of({
      "aria-label": "SQL",
      "aria-description": "To leave the editor, press Escape and then Tab.",
      tabindex: "0",
    }),
    EditorState.allowMultipleSelections.of(true),
    EditorState.phrases.of(PHRASES),
    placeholder(`Type SQL here. ${MOD}+Enter runs the statement at the cursor.`),
    lineNumbers(),
    highlightActiveLine(),
    highlightSpecialChars(),
    highlightSelectionMatches({ minSelectionLength: 2 }),
    syntaxHighlighting(COLOURS),
    drawSelection(),
    dropCursor(),
    history(),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    tabKey(),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    keymap.of([
      ...closeBracketsKeymap,
      ...searchKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      { key: "F8", run: nextDiagnostic },
    ]),
  ];
}
