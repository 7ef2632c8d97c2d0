import { drag, percent, shareOf } from '../ui/drag';
import { toHex, type CurveKey } from './forms';
import { KeyDetails } from './KeyDetails';
import { cssColorOf } from './probe';
import type { ValueProps } from './props';
import { useKeys } from './useKeys';

export function GradientEditor(props: ValueProps) {
  const keys = useKeys(props);
  const colors = keys.list.map(([, value]) => cssColorOf(value));
  const ramp = keys.samples.length ? keys.samples.map(toHex) : [...colors, ...colors.slice(-1)];
  const gradient = (stops: string[]) => `linear-gradient(to right, ${stops.join()})`;

  const follow = (press: PointerEvent, base: CurveKey[], index: number) => {
    let place = index;
    keys.holdRange(true);
    drag(press, {
      move: (event) => {
        if (!keys.area.current) return;
        const at = keys.atShare(shareOf(event, keys.area.current)[0]);
        place = keys.put(index, [at, base[index]?.[1] ?? 'white'], base);
      },
      end: () => {
        keys.holdRange(false);
        if (place !== index) keys.focus(place);
      },
    });
  };

  return (
    <>
      <div ref={keys.area} class="gradient" role="group" aria-label={`${props.label} gradient`}>
        <div
          class="ramp"
          title="Click to add a colour"
          style={{
            '--ramp': gradient(ramp),
            '--opaque': gradient(ramp.map((hex) => hex.slice(0, 7))),
          }}
          onPointerDown={(event) => {
            if (event.button) return;
            const { curve, index } = keys.add(shareOf(event, event.currentTarget)[0]);
            follow(event, curve, index);
          }}
        />
        {keys.list.map((key, index) => (
          <button
            key={index}
            type="button"
            class="stop"
            data-key={index}
            aria-label={`${props.label} key ${index + 1}`}
            aria-pressed={index === keys.selected}
            style={{ left: percent(keys.shareOf(key[0])), '--color': colors[index]?.slice(0, 7) }}
            onFocus={() => keys.choose(index)}
            onPointerDown={(event) => follow(event, keys.list, index)}
            onKeyDown={(event) => keys.onKeyDown(event, index, key)}
          />
        ))}
      </div>
      <KeyDetails {...props} keys={keys} />
    </>
  );
}
