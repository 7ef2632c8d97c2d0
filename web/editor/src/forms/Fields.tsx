import { useState } from 'preact/hooks';
import { asObject, valueAt, type Path } from '../document/json';
import { root } from '../document/store';
import { suitsTrigger } from './events';
import { Field } from './Field';
import { keysOf, labelOf, type Schema } from './schema';

// Few effects need these, so they stay folded away until a file sets them.
const SELDOM_USED = new Set(
  `rate_per_distance delay pause min max when_full space flat inherit_velocity tumble premultiplied
  filter outline outline_color softness sort columns rows frames sheet frame fps frame_blend use_alpha pivot
  align report attached follow core falloff arc along ease pointer horizon focus motion_blur`.split(
    /\s+/,
  ),
);

interface Props {
  path: Path;
  schema: Schema;
  /** Default: all of the schema's. */
  names?: string[];
}

/** A row for each key of an object. */
export function Fields({ path, schema, names }: Props) {
  const [unfolded, setUnfolded] = useState(false);
  const object = asObject(valueAt(root.value, path));
  const keys = keysOf(schema).filter(
    ([name]) =>
      (names?.includes(name) ?? true) && (name in object || suitsTrigger(object, name) !== false),
  );
  const seldom = (name: string) =>
    (path.length > 0 && SELDOM_USED.has(name)) ||
    (path.at(-2) === 'emitters' && name === 'every') ||
    (path.at(-1) === 'shape' && ['rotation', 'scale'].includes(name));
  const folded = keys.map(([name]) => name).filter((name) => seldom(name) && !(name in object));
  return (
    <>
      {keys
        .filter(([name]) => unfolded || !folded.includes(name))
        .map(([name, key]) => (
          <Field
            key={name}
            path={[...path, name]}
            label={labelOf(name)}
            schema={key}
            required={schema.required?.includes(name)}
          />
        ))}
      {folded.length > 0 && (
        <button
          type="button"
          class="more"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {unfolded ? 'Show less' : `More: ${folded.join(', ').replaceAll('_', ' ')}`}
        </button>
      )}
    </>
  );
}
