// What needs the user's attention, over the preview.
import { CircleAlert } from 'lucide-preact';
import { baseName } from '../files/paths';
import { origin } from '../document/store';
import { conflict, connected, loadFromDisk, overwrite } from '../files/saving';
import { fault } from '../preview/compile';
import { Button } from '../ui/Button';
import { attempt } from '../ui/notices';
import { revealInJson } from './JsonPane';

export function Banners() {
  const { message, line, offset = 0 } = fault.value ?? {};
  return (
    <div class="banners">
      {!connected.value && (
        <p class="banner" role="alert">
          <span>
            mote edit is no longer running. Start it again to save; your changes are kept.
          </span>
        </p>
      )}
      {conflict.value && (
        <p class="banner" role="alert">
          <span>
            {baseName(origin.value.path)} has changed on disk, and you have unsaved changes.
          </span>
          <Button label="Load from disk" onClick={() => attempt(loadFromDisk())} />
          <Button label="Overwrite" onClick={() => attempt(overwrite())} />
        </p>
      )}
      {message && (
        <p class="banner fault" role="alert">
          <CircleAlert size={15} />
          <span>{message}</span>
          <Button label={`Line ${line ?? 1}`} onClick={() => revealInJson(offset)} />
        </p>
      )}
    </div>
  );
}
