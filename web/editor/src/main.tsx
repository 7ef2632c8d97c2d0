import { effect } from '@preact/signals';
import { init } from 'mote-particles';
import { render } from 'preact';
import { App } from './App';
import { watchGestures } from './document/gesture';
import { dirty, origin } from './document/store';
import { keepDrafts } from './files/drafts';
import { openAtStart, openFiles } from './files/opening';
import { baseName } from './files/paths';
import { watchDisk } from './files/saving';
import { connect, session } from './files/server';
import { compileOnChange } from './preview/compile';
import { countOnChange } from './preview/population';
import { watchKeyboard } from './shortcuts';
import './styles/index.css';
import { attempt, messageOf } from './ui/notices';

function watchDrops(): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    attempt(openFiles(files));
  });
}

async function start(): Promise<void> {
  await Promise.all([init(), connect()]);
  await openAtStart();
  compileOnChange();
  countOnChange();
  keepDrafts();
  watchGestures();
  watchKeyboard();
  watchDrops();
  if (session.value) watchDisk();
  effect(() => {
    document.title = `${dirty.value ? '• ' : ''}${baseName(origin.value.path)} · mote`;
  });
  render(<App />, document.body);
}

start().catch((error: unknown) => {
  document.body.textContent = `The editor could not start: ${messageOf(error)}`;
});
