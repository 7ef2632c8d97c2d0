import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { origin, ownTextures, text } from '../document/store';
import { baseName, folderOf, stemOf } from '../files/paths';
import { exportEffect, fileUrl, session, type Exported } from '../files/server';
import { storeTextures } from '../files/textures';
import { usedTextures } from '../preview/compile';
import { seed } from '../preview/player';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Menu } from '../ui/Menu';
import { messageOf } from '../ui/notices';
import { FORMATS, OPTIONS, type ExportOption, type Format } from './exportOptions';

// These outlast the dialog, as an artist exports again and again.
const chosenFormat = signal(FORMATS[0]);
const sheetSettings = signal<Record<string, string>>({
  size: '256x256',
  background: 'transparent',
});
const otherSettings = signal<Record<string, string>>({});
const settingsNow = () => (chosenFormat.value?.sheet ? sheetSettings : otherSettings);

const FLAG_IS_SET = 'on';
const MOST_NAMED = 4;

function OptionRow({
  name,
  option: { label, placeholder, choices },
}: {
  name: string;
  option: ExportOption;
}) {
  const settings = settingsNow();
  const value = settings.value[name] ?? '';
  const change = (next: string) => (settings.value = { ...settings.value, [name]: next });
  const options = choices?.map((choice) => ({ value: choice, label: choice || 'Default' }));
  return (
    <label class="option">
      <span class="name">{label}</span>
      {options && <Menu label={label} options={options} value={value} onChange={change} />}
      {placeholder && (
        <span class="field">
          <input
            type="text"
            placeholder={placeholder}
            value={value}
            onInput={(event) => change(event.currentTarget.value)}
          />
        </span>
      )}
      {!options && !placeholder && (
        <input
          type="checkbox"
          checked={!!value}
          onChange={(event) => change(event.currentTarget.checked ? FLAG_IS_SET : '')}
        />
      )}
    </label>
  );
}

function queryFor(format: Format, output: string, overwrite: boolean): URLSearchParams {
  const query = new URLSearchParams({ path: origin.value.path, output, seed: String(seed.value) });
  for (const name of format.options) {
    const value = settingsNow().value[name]?.trim();
    if (value) query.set(name, value === FLAG_IS_SET ? '' : value);
  }
  if (format.sheet) query.set('sheet', '');
  if (overwrite) query.set('overwrite', '');
  return query;
}

function Result({ files, frames, width, height }: Exported) {
  // Or the browser would show an earlier export of the same name.
  const [stamp] = useState(Date.now());
  const picture = files.find((path) => /\.(a?png|gif|webp)$/.test(path));
  const others = files.length - MOST_NAMED;
  return (
    <figure class="result">
      {picture && <img src={`${fileUrl(picture)}&made=${stamp}`} alt="What was exported" />}
      <figcaption>
        Wrote {frames} {frames === 1 ? 'frame' : 'frames'} of {width}×{height} to{' '}
        {files.slice(0, MOST_NAMED).join(', ')}
        {others > 0 && ` and ${others} more`}
      </figcaption>
    </figure>
  );
}

interface Progress {
  running?: AbortController;
  share?: number;
  exists?: string;
  failure?: string;
  result?: Exported;
}

function ExportForm({ format }: { format: Format }) {
  const [output, setOutput] = useState(
    folderOf(origin.value.path) + stemOf(origin.value.path) + format.ending,
  );
  const [{ running, share, exists, failure, result }, setProgress] = useState<Progress>({});
  useEffect(() => () => running?.abort(), [running]);

  const start = async (control: AbortController) => {
    setProgress({ running: control });
    await storeTextures(
      Object.fromEntries(
        Object.entries(usedTextures.value).filter(([path]) => path in ownTextures.value),
      ),
    );
    const query = queryFor(format, output.trim(), !!exists);
    const onProgress = (done: number) => setProgress({ running: control, share: done });
    const made = await exportEffect(text.value, query, onProgress, control.signal);
    setProgress(typeof made === 'string' ? { exists: made } : { result: made });
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const control = new AbortController();
        start(control).catch((error: unknown) =>
          setProgress(control.signal.aborted ? {} : { failure: messageOf(error) }),
        );
      }}
    >
      <label class="option">
        <span class="name">File</span>
        <span class="field">
          <input
            type="text"
            required
            disabled={!!running}
            value={output}
            onInput={(event) => {
              setOutput(event.currentTarget.value);
              setProgress({});
            }}
          />
        </span>
      </label>
      <div class="options">
        {Object.entries(OPTIONS).map(
          ([name, option]) =>
            format.options.includes(name) && <OptionRow key={name} name={name} option={option} />,
        )}
      </div>
      {result && <Result {...result} />}
      <footer>
        {running ? (
          <progress aria-label="Export progress" value={share} />
        ) : (
          <p class="fault-note">{failure ?? exists}</p>
        )}
        {running && <Button label="Cancel" onClick={() => running.abort()} />}
        <button class="button primary" disabled={!!running}>
          {exists ? 'Replace' : 'Export'}
        </button>
      </footer>
    </form>
  );
}

export function ExportDialog() {
  const format = chosenFormat.value;
  if (!session.value || !format)
    return (
      <Dialog title="Export">
        <p>
          Sheets, animations and video are baked by the mote command. Download the effect, then run:
        </p>
        <pre>mote edit {baseName(origin.value.path)}</pre>
      </Dialog>
    );
  const options = FORMATS.map(({ label, needsFfmpeg }) => ({
    value: label,
    label: needsFfmpeg && !session.value?.ffmpeg ? `${label} (needs ffmpeg)` : label,
  }));
  return (
    <Dialog title="Export" class="export">
      <label class="option">
        <span class="name">Format</span>
        <Menu
          label="Format"
          options={options}
          value={format.label}
          onChange={(label) =>
            (chosenFormat.value = FORMATS.find((other) => other.label === label))
          }
        />
      </label>
      <ExportForm key={format.label} format={format} />
    </Dialog>
  );
}
