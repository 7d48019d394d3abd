// CodeMirror, with only what a short Python file needs.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--second)" },
  { tag: [tags.comment, tags.string], color: "var(--muted)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--gold-ink)" },
]);

const blame = StateEffect.define<number | null>();
/** The line of the last fault, until the next edit. */
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(blame))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    if (!line || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "faulty" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Until another key is pressed. CodeMirror's own two seconds are too few for some hands. */
function letTabLeave(view: EditorView) {
  view.setTabFocusMode(60_000);
  return true;
}

export function createEditor(
  parent: Element,
  doc: string,
  onEdit: (code: string) => void,
  onRun: () => void,
) {
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      keymap.of([
        { key: "Ctrl-Enter", run },
        { key: "Mod-Enter", run },
        { key: "Escape", run: letTabLeave },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      [pythonLanguage, syntaxHighlighting(COLOURS), indentUnit.of("    "), indentOnInput()],
      [lineNumbers(), history(), bracketMatching(), faultyLine, EditorView.lineWrapping],
      EditorView.cspNonce.of("editor"),
      EditorView.contentAttributes.of({
        "aria-label": "Your Python",
        "aria-describedby": "editor-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(
        ({ docChanged, state, transactions: [change] }) =>
          docChanged && !change?.annotation(Transaction.remote) && onEdit(state.doc.toString()),
      ),
    ],
  });
  /** Scrolls the editor alone. The page stays where it is. */
  const reveal = (at: number, linesAbove: number) => {
    view.scrollDOM.scrollTop = view.lineBlockAt(at).top - linesAbove * view.defaultLineHeight;
  };
  return {
    replace: (insert: string) =>
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    /** Another tab's work. It is no edit of this tab's, so Undo cannot bring the old file back. */
    follow(insert: string) {
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      const changes = { from: 0, to: view.state.doc.length, insert };
      if (insert !== view.state.doc.toString()) view.dispatch({ changes, annotations });
    },
    showFunction(name: string) {
      const at = view.state.doc.toString().indexOf(`def ${name}(`);
      // The first function is shown with the comments above it.
      const isFirst = at === view.state.doc.toString().indexOf("def ");
      if (at >= 0) requestAnimationFrame(() => reveal(isFirst ? 0 : at, 0));
    },
    showFault(line: number | null) {
      view.dispatch({ effects: blame.of(line) });
      if (line && line <= view.state.doc.lines) reveal(view.state.doc.line(line).from, 5);
    },
    destroy: () => view.destroy(),
  };
}
