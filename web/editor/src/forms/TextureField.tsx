import { ImagePlus } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Json } from '../document/json';
import { origin } from '../document/store';
import { chooseFiles } from '../files/browser';
import { resolve } from '../files/paths';
import { addTexture, assignTexture, findTexture } from '../files/textures';
import { Button } from '../ui/Button';
import { attempt } from '../ui/notices';
import { TextField } from '../ui/TextField';
import { toText } from '../values/forms';
import type { FieldProps } from './Field';

function Thumbnail({ bytes }: { bytes: Uint8Array }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([bytes.slice()], { type: 'image/png' }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [bytes]);
  return <img class="thumbnail" src={url} alt="" />;
}

export function TextureField({ path, label, value }: FieldProps & { value: Json | undefined }) {
  const name = toText(value ?? '');
  const bytes = name.endsWith('.png') && findTexture(resolve(origin.value.path, name));
  const take = async ([file]: File[]) => {
    if (file) assignTexture(path, await addTexture(file));
  };
  return (
    <span
      class="line"
      onDrop={(event) => {
        event.stopPropagation();
        event.preventDefault();
        attempt(take([...(event.dataTransfer?.files ?? [])]));
      }}
    >
      {bytes && <Thumbnail bytes={bytes} />}
      <span class="field">
        <TextField
          label={label}
          placeholder="Drop a file here"
          value={name}
          onCommit={(typed) => assignTexture(path, typed.trim() || undefined)}
        />
      </span>
      <Button
        label={`Choose ${label}`}
        icon={ImagePlus}
        onClick={() => attempt(chooseFiles('image/*,.json').then(take))}
      />
    </span>
  );
}
