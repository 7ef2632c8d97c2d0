// The file's text, in step with the forms both ways.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Transaction } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { signal } from '@preact/signals';
import { getLocation } from 'jsonc-parser';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { nodeAt } from '../document/edits';
import { difference } from '../document/layout';
import { replaceText, select, selection, text, type Selection } from '../document/store';
import { fault, type Fault } from '../preview/compile';
import { Splitter } from '../ui/Splitter';
import { completeFromSchema } from './completion';

const ROOMY_WINDOW = 1600;

export const showsJson = signal(innerWidth >= ROOMY_WINDOW);
const wantedCursor = signal<number | undefined>(undefined);

export function revealInJson(offset: number): void {
  showsJson.value = true;
  wantedCursor.value = offset;
}

const colors = HighlightStyle.define([
  { tag: tags.string, color: '#a9d59b' },
  { tag: tags.propertyName, color: '#9cc4ee' },
  { tag: [tags.number, tags.atom], color: '#f2b878' },
  { tag: tags.comment, color: '#858b99', fontStyle: 'italic' },
]);

function report({ transactions, docChanged, state }: ViewUpdate): void {
  if (!transactions.length || transactions.every((change) => change.annotation(Transaction.remote)))
    return;
  if (docChanged) replaceText(state.doc.toString());
  if (!transactions.some((change) => change.isUserEvent('select'))) return;
  const [key, index] = getLocation(text.value, state.selection.main.head).path;
  if (key === 'emitters' && typeof index === 'number') select(index);
  else if (key && key !== 'emitters') select(key === 'scene' ? 'scene' : 'effect');
}

const extensions = [
  EditorView.theme({}, { dark: true }),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'Effect JSON' }),
  EditorView.updateListener.of(report),
  // Or CodeMirror would paste the bytes of a dropped file; the window opens it.
  EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
  lineNumbers(),
  highlightActiveLine(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ override: [completeFromSchema], icons: false }),
  StreamLanguage.define({ ...json, tokenTable: { property: tags.propertyName } }),
  syntaxHighlighting(colors),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    { key: 'Tab', run: acceptCompletion },
  ]),
];

function showText(view: EditorView, next: string): void {
  const before = view.state.doc.toString();
  if (before === next) return;
  const changes = difference(before, next);
  view.dispatch({
    changes,
    annotations: Transaction.remote.of(true),
    effects: EditorView.scrollIntoView(changes.from, { yMargin: 60 }),
  });
}

function showFault(view: EditorView, shown: Fault | undefined): void {
  const from = Math.min(shown?.offset ?? 0, view.state.doc.length);
  const word = /^"?[\w#.-]+"?|^./.exec(view.state.sliceDoc(from, from + 80))?.[0] ?? '';
  const marks = shown
    ? [{ from, to: from + word.length, severity: 'error' as const, message: shown.message }]
    : [];
  view.dispatch(setDiagnostics(view.state, marks));
}

function showSelection(view: EditorView, chosen: Selection): void {
  if (view.hasFocus) return;
  const path =
    typeof chosen === 'number' ? ['emitters', chosen] : chosen === 'scene' ? ['scene'] : [];
  const offset = nodeAt(view.state.doc.toString(), path)?.offset;
  if (offset !== undefined)
    view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: 'start', yMargin: 60 }) });
}

export function JsonPane() {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const [shownText, shownFault, chosen, cursor] = [
    text.value,
    fault.value,
    selection.value,
    wantedCursor.value,
  ];
  const follow = (show: (view: EditorView) => void) => () => editor.current && show(editor.current);
  useLayoutEffect(() => {
    const view = new EditorView({
      doc: text.value,
      extensions,
      parent: holder.current ?? undefined,
    });
    editor.current = view;
    return () => view.destroy();
  }, []);
  useLayoutEffect(
    follow((view) => showText(view, text.value)),
    [shownText],
  );
  useLayoutEffect(
    follow((view) => showFault(view, shownFault)),
    [shownFault],
  );
  useLayoutEffect(
    follow((view) => showSelection(view, chosen)),
    [chosen],
  );
  useLayoutEffect(
    follow((view) => {
      if (cursor === undefined) return;
      view.dispatch({ selection: { anchor: cursor }, scrollIntoView: true, userEvent: 'select' });
      view.focus();
      wantedCursor.value = undefined;
    }),
    [cursor],
  );
  return (
    <section class="panel json" aria-label="JSON">
      <Splitter side="left" label="Width of the JSON" />
      <h2>JSON</h2>
      <div ref={holder} class="code" />
    </section>
  );
}
