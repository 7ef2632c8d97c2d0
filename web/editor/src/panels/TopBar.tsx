import {
  Braces,
  Download,
  Film,
  FolderOpen,
  Keyboard,
  LayoutGrid,
  Link,
  Redo2,
  Save,
  SaveAll,
  Undo2,
} from 'lucide-preact';
import { canRedo, canUndo, dirty, origin, redo, undo } from '../document/store';
import { chooseFiles } from '../files/browser';
import { openFiles } from '../files/opening';
import { save } from '../files/saving';
import { session } from '../files/server';
import logo from '../logo.svg';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/Dialog';
import { attempt } from '../ui/notices';
import { showsJson } from './JsonPane';

export function openEffect(): void {
  if (session.value) openDialog.value = 'open';
  else attempt(chooseFiles('.json,.jsonc,.zip,.png').then(openFiles));
}

const opens = (dialog: typeof openDialog.value) => () => (openDialog.value = dialog);

export function TopBar() {
  const served = !!session.value;
  return (
    <header class="top-bar">
      <h1>
        <img src={logo} alt="" />
        mote
      </h1>
      <Button label="Presets" shortcut="P" icon={LayoutGrid} labelled onClick={opens('gallery')} />
      <Button label="Open" shortcut="Ctrl+O" icon={FolderOpen} labelled onClick={openEffect} />
      <span class="rule" />
      <Button
        label="Undo"
        shortcut="Ctrl+Z"
        icon={Undo2}
        disabled={!canUndo.value}
        onClick={undo}
      />
      <Button
        label="Redo"
        shortcut="Ctrl+Shift+Z"
        icon={Redo2}
        disabled={!canRedo.value}
        onClick={redo}
      />
      <p class="file-name">
        <span>{origin.value.path}</span>
        {dirty.value && <i>edited</i>}
      </p>
      <Button label="Keyboard" shortcut="?" icon={Keyboard} onClick={opens('keys')} />
      <Button
        label="JSON"
        shortcut="J"
        icon={Braces}
        labelled
        pressed={showsJson.value}
        onClick={() => (showsJson.value = !showsJson.value)}
      />
      <span class="rule" />
      {!served && <Button label="Share" icon={Link} labelled onClick={opens('share')} />}
      <Button label="Export" shortcut="Ctrl+E" icon={Film} labelled onClick={opens('export')} />
      {served && (
        <Button
          label="Save as"
          shortcut="Ctrl+Shift+S"
          icon={SaveAll}
          labelled
          onClick={opens('save')}
        />
      )}
      <Button
        label={served ? 'Save' : 'Download'}
        shortcut="Ctrl+S"
        icon={served ? Save : Download}
        labelled
        primary
        onClick={() => attempt(save())}
      />
    </header>
  );
}
