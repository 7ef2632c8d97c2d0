import { History, Trash2 } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { discard, otherDrafts, resume } from '../files/drafts';
import { openPreset } from '../files/opening';
import { presets, type Preset } from '../files/presets';
import { animate, drawStill, THUMBNAIL } from '../preview/thumbnails';
import { Button } from '../ui/Button';
import { closeDialog, Dialog } from '../ui/Dialog';
import { attempt } from '../ui/notices';
import { useLoaded } from '../ui/useLoaded';

function Tile({ preset }: { preset: Preset }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hovered, setHovered] = useState(false);
  useEffect(() => {
    const target = canvas.current;
    if (!target) return;
    let wanted = hovered;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      attempt(hovered ? animate(preset, target, () => wanted) : drawStill(preset, target));
    });
    observer.observe(target);
    return () => {
      wanted = false;
      observer.disconnect();
    };
  }, [hovered]);
  return (
    <button
      type="button"
      class="tile"
      aria-label={preset.name}
      title={preset.description}
      onClick={() => openPreset(preset)}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <canvas ref={canvas} {...THUMBNAIL} />
      <b>{preset.name}</b>
      <span>{preset.description}</span>
    </button>
  );
}

function Drafts() {
  const [discarded, setDiscarded] = useState<string>();
  const drafts = useLoaded(otherDrafts, discarded);
  if (!drafts?.length) return null;
  return (
    <ul class="drafts" aria-label="Unsaved drafts">
      {drafts.map((draft) => (
        <li key={draft.id}>
          <Button
            label={`Unsaved ${draft.origin.path}, ${new Date(draft.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}`}
            icon={History}
            labelled
            onClick={() => {
              resume(draft);
              closeDialog();
            }}
          />
          <Button
            label="Discard this draft"
            icon={Trash2}
            onClick={() => {
              if (!confirm(`Discard the unsaved changes to ${draft.origin.path}?`)) return;
              discard(draft);
              setDiscarded(draft.id);
            }}
          />
        </li>
      ))}
    </ul>
  );
}

export function Gallery() {
  const [search, setSearch] = useState('');
  const matches = ({ name, description }: Preset) =>
    `${name} ${description}`.toLowerCase().includes(search.trim().toLowerCase());
  const found = presets.filter(matches);
  return (
    <Dialog title="Start from a preset" class="gallery">
      <span class="field">
        <input
          type="search"
          aria-label="Search presets"
          placeholder="Search"
          autofocus
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </span>
      <Drafts />
      <div class="tiles">
        {found.map((preset) => (
          <Tile key={preset.name} preset={preset} />
        ))}
        {!found.length && <p>No preset matches.</p>}
      </div>
    </Dialog>
  );
}
