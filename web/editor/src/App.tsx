import { ExportDialog } from './dialogs/ExportDialog';
import { OpenDialog, SaveDialog, ShareDialog } from './dialogs/FileDialogs';
import { Gallery } from './dialogs/Gallery';
import { EmitterList } from './panels/EmitterList';
import { Inspector } from './panels/Inspector';
import { JsonPane, showsJson } from './panels/JsonPane';
import { Params } from './panels/Params';
import { Timeline } from './panels/Timeline';
import { TopBar } from './panels/TopBar';
import { Viewport } from './preview/Viewport';
import { SHORTCUTS } from './shortcuts';
import { Dialog, openDialog } from './ui/Dialog';
import { NoticeList } from './ui/NoticeList';
import { Splitter } from './ui/Splitter';

function KeysDialog() {
  return (
    <Dialog title="Keyboard" class="keys">
      <dl>
        {SHORTCUTS.map(([keys, does]) => (
          <div key={keys}>
            <dt>{does}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

const DIALOGS = {
  gallery: Gallery,
  open: OpenDialog,
  save: SaveDialog,
  export: ExportDialog,
  share: ShareDialog,
  keys: KeysDialog,
};

export function App() {
  const Shown = openDialog.value && DIALOGS[openDialog.value];
  return (
    <>
      <TopBar />
      <main>
        <section class="panel outline" aria-label="Outline">
          <EmitterList />
          <Params />
          <Splitter side="right" label="Width of the emitter list" />
        </section>
        <div class="middle">
          <Viewport />
          <Timeline />
        </div>
        <Inspector />
        {showsJson.value && <JsonPane />}
      </main>
      {Shown ? <Shown /> : <NoticeList />}
    </>
  );
}
