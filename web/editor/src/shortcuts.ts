import type { Signal } from '@preact/signals';
import { isTextInput } from './document/gesture';
import { redo, undo } from './document/store';
import { save } from './files/saving';
import { session } from './files/server';
import * as emitter from './panels/emitterActions';
import { PAGE_NAMES, showPage } from './panels/Inspector';
import { showsJson } from './panels/JsonPane';
import { nextSeed, stepFrames, togglePlay } from './panels/Timeline';
import { openEffect } from './panels/TopBar';
import { showsGrid, showsOutlines } from './preview/Overlay';
import { looping, seek } from './preview/player';
import { reframe } from './preview/Viewport';
import { openDialog } from './ui/Dialog';
import { attempt } from './ui/notices';

const flip = (flag: Signal<boolean>) => () => (flag.value = !flag.value);
const opens = (dialog: typeof openDialog.value) => () => (openDialog.value = dialog);

/** Ctrl stands for Cmd too. */
export const SHORTCUTS: [keys: string, does: string, action: () => unknown][] = [
  ['Ctrl+S', 'Save, or download', () => attempt(save())],
  ['Ctrl+Shift+S', 'Save as', () => (session.value ? opens('save')() : attempt(save()))],
  ['Ctrl+O', 'Open', openEffect],
  ['Ctrl+E', 'Export', opens('export')],
  ['P', 'Presets', opens('gallery')],
  ['Ctrl+Z', 'Undo', undo],
  ['Ctrl+Shift+Z', 'Redo', redo],
  ['Ctrl+Y', 'Redo', redo],
  ['Space', 'Play or pause', togglePlay],
  ['Home', 'Restart', () => seek(0)],
  ['Left', 'Previous frame', () => stepFrames(-1)],
  ['Right', 'Next frame', () => stepFrames(1)],
  ['Shift+Left', 'Ten frames back', () => stepFrames(-10)],
  ['Shift+Right', 'Ten frames on', () => stepFrames(10)],
  ['L', 'Loop', flip(looping)],
  ['N', 'Next seed', nextSeed],
  ['Up', 'Select the emitter above', () => emitter.selectNeighbour(-1)],
  ['Down', 'Select the emitter below', () => emitter.selectNeighbour(1)],
  ['Alt+Up', 'Move the emitter up', emitter.moveUp],
  ['Alt+Down', 'Move the emitter down', emitter.moveDown],
  ['A', 'Add an emitter', emitter.add],
  ['C', 'Add a child emitter', emitter.addChildEmitter],
  ['Ctrl+D', 'Duplicate the emitter', emitter.duplicate],
  ['Delete', 'Delete the emitter', emitter.remove],
  ['M', 'Mute', emitter.toggleMute],
  ['S', 'Solo', emitter.toggleSolo],
  ...PAGE_NAMES.map((name, index): [string, string, () => void] => [
    `${index + 1}`,
    `The ${name} page`,
    () => showPage(name),
  ]),
  ['F', 'Reset the view', reframe],
  ['G', 'Grid', flip(showsGrid)],
  ['O', 'Outlines', flip(showsOutlines)],
  ['J', 'JSON', flip(showsJson)],
  ['?', 'This list', opens('keys')],
];

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name =
    key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '');
  // Whether a digit or sign needs Shift depends on the keyboard.
  const shifted = shiftKey && /^[A-Z]/.test(name);
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shifted && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

/** Whether the focused control has its own use for these keys. */
function belongsTo(target: HTMLElement, chord: string, tabbed: boolean): boolean {
  if (/^Ctrl\+(Shift\+)?[ZY]$/.test(chord)) return target.matches('[data-typed], .cm-textfield');
  if (/^Ctrl\+(Shift\+)?[SOE]$/.test(chord)) return false;
  if (isTextInput(target) || target.matches('select') || target.closest('.picker, .cm-panel'))
    return true;
  if (chord === 'Space') return tabbed && target.matches('button, input[type=checkbox]');
  if (chord === 'Delete') return !!target.closest('.inspector, .params');
  return target.matches('input[type=range]') && /Left|Right|Up|Down|Home/.test(chord);
}

export function watchKeyboard(): void {
  // Space presses a button that was reached with Tab, but plays after a click.
  let tabbed = false;
  addEventListener('pointerdown', () => (tabbed = false), true);
  addEventListener('keydown', (event) => {
    const { target } = event;
    const chord = chordOf(event);
    const action = SHORTCUTS.find(([keys]) => keys === chord)?.[2];
    tabbed ||= event.key === 'Tab';
    if (!action || event.defaultPrevented || openDialog.value) return;
    if (!(target instanceof HTMLElement) || belongsTo(target, chord, tabbed)) return;
    event.preventDefault();
    // What is being typed goes into the file first.
    if (target.matches('[data-typed]')) target.blur();
    action();
  });
}
