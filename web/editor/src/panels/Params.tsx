// A slider for each param. It sets the default in the file, so exports show what the preview does.
import type { ParamInfo } from 'mote-particles';
import { useState } from 'preact/hooks';
import { isObject, valueAt } from '../document/json';
import { root, set } from '../document/store';
import { compiled } from '../preview/compile';
import { percent } from '../ui/drag';
import { roundUp, snap, stepFor } from '../ui/numbers';
import { ConstantEditor } from '../values/ConstantEditor';
import { tidy } from '../values/forms';

function Param({ name, help, type, value: [number = 0], ...range }: ParamInfo) {
  const key = ['params', name];
  const path = isObject(valueAt(root.value, key)) ? [...key, 'default'] : key;
  // From the first value, or the slider's end would run away from its thumb.
  const [reach] = useState(roundUp(Math.abs(number) * 2));
  const min = Number.isFinite(range.min) ? tidy(range.min) : number < 0 ? -reach : 0;
  const max = Number.isFinite(range.max) ? tidy(range.max) : Math.max(reach, min + reach);
  const step = stepFor(max - min, 2);
  const value = valueAt(root.value, path) ?? 0;
  return (
    <div class={`param ${type}`} title={help}>
      <span class="name">{name}</span>
      <div class="line">
        <ConstantEditor
          label={name}
          value={value}
          kind={type}
          schema={{}}
          onChange={(next = value) => set(path, next)}
        />
      </div>
      {type === 'number' && (
        <input
          type="range"
          aria-label={`${name} slider`}
          {...{ min, max, step }}
          value={number}
          style={{ '--filled': percent((number - min) / (max - min || 1)) }}
          onInput={(event) => set(path, snap(event.currentTarget.valueAsNumber, step))}
        />
      )}
    </div>
  );
}

export function Params() {
  const params = compiled.value?.effect.info.params ?? [];
  if (!params.length) return null;
  return (
    <>
      <h2>Params</h2>
      <div key={compiled.value?.opening} class="params">
        {params.map((param) => (
          <Param key={param.name} {...param} />
        ))}
      </div>
    </>
  );
}
