// Opening and saving under the asset root of `mote edit`, and sharing from a static site.
import { Copy, FileCog, Import } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { origin } from '../document/store';
import { toBase64Url } from '../files/bundle';
import { LINK_PREFIX, openForeign, openFromDisk } from '../files/opening';
import { resolve, withExtension } from '../files/paths';
import { bundle, saveAs } from '../files/saving';
import { listFiles, session } from '../files/server';
import { Button } from '../ui/Button';
import { closeDialog, Dialog } from '../ui/Dialog';
import { attempt, messageOf, notify } from '../ui/notices';
import { formatCount } from '../ui/numbers';
import { useLoaded } from '../ui/useLoaded';

const MOST_LISTED = 200;

export function OpenDialog() {
  const [search, setSearch] = useState('');
  const { effects, foreign = [] } = useLoaded(listFiles) ?? {};
  const found = [...(effects ?? []), ...foreign].filter((path) =>
    path.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <Dialog title="Open an effect">
      <p>
        Under {session.value?.root}. Other engines' files are converted, and saved beside the
        original.
      </p>
      <span class="field">
        <input
          type="search"
          aria-label="Search files"
          placeholder="Search"
          autofocus
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </span>
      <div class="files">
        {found.slice(0, MOST_LISTED).map((path) => {
          const [icon, open] = foreign.includes(path)
            ? [Import, openForeign]
            : [FileCog, openFromDisk];
          return (
            <Button
              key={path}
              label={path}
              icon={icon}
              labelled
              onClick={() => attempt(open(path))}
            />
          );
        })}
        {found.length > MOST_LISTED && <p>Search to see the other {found.length - MOST_LISTED}.</p>}
        {effects && !found.length && <p>No effect was found.</p>}
      </div>
    </Dialog>
  );
}

export function SaveDialog() {
  const [typed, setTyped] = useState(origin.value.path);
  const [inTheWay, setInTheWay] = useState<string | null>(null);
  const [failure, setFailure] = useState('');
  const path = withExtension(resolve('', typed.trim()));
  const submit = async () => {
    const found = await saveAs(
      path,
      inTheWay ?? (path === origin.value.path ? origin.value.version : null),
    );
    if (found) setInTheWay(found.version);
    else closeDialog();
  };
  return (
    <Dialog title="Save as">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit().catch((error: unknown) => setFailure(messageOf(error)));
        }}
      >
        <p>Under {session.value?.root}. Textures that are not there yet are saved too.</p>
        <span class="field">
          <input
            type="text"
            aria-label="File"
            autofocus
            required
            value={typed}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
              setInTheWay(null);
              setFailure('');
            }}
          />
        </span>
        <footer>
          <p class="fault-note">{failure || (inTheWay && `${path} exists already.`)}</p>
          <button class="button primary">{inTheWay ? 'Replace' : 'Save'}</button>
        </footer>
      </form>
    </Dialog>
  );
}

// Chromium opens no longer address.
const LONGEST_LINK = 2_000_000;

export function ShareDialog() {
  const [link] = useState(
    () => location.origin + location.pathname + LINK_PREFIX + toBase64Url(bundle()),
  );
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    closeDialog();
    notify('The link is on the clipboard.');
  };
  return (
    <Dialog title="Share by link">
      {link.length > LONGEST_LINK ? (
        <p>The textures are too large for a link. Download the effect and send the file.</p>
      ) : (
        <>
          <p>
            The link itself holds the effect and its textures, in {formatCount(link.length)}{' '}
            characters. Nothing is uploaded.
          </p>
          <span class="field">
            <input
              type="text"
              aria-label="Link"
              readOnly
              autofocus
              value={link}
              onFocus={(event) => event.currentTarget.select()}
            />
          </span>
          <footer>
            <Button label="Copy" icon={Copy} labelled primary onClick={() => attempt(copy())} />
          </footer>
        </>
      )}
    </Dialog>
  );
}
