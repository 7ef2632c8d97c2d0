import { Spline } from 'lucide-preact';
import type { Json } from '../document/json';
import { clamp, drag, percent, shareOf } from '../ui/drag';
import { Menu } from '../ui/Menu';
import { roundUp, snap, stepFor } from '../ui/numbers';
import { tidy, type CurveKey } from './forms';
import { KeyDetails } from './KeyDetails';
import { meanOf } from './probe';
import type { ValueProps } from './props';
import { SAMPLES, useHeld, useKeys } from './useKeys';

const SHAPES: Record<string, [at: number, share: number][]> = {
  Rise: [
    [0, 0],
    [1, 1],
  ],
  Fall: [
    [0, 1],
    [1, 0],
  ],
  Peak: [
    [0, 0],
    [0.5, 1],
    [1, 0],
  ],
  Pop: [
    [0, 0],
    [0.1, 1],
    [1, 0],
  ],
  'Fade in and out': [
    [0, 0],
    [0.15, 1],
    [0.75, 1],
    [1, 0],
  ],
};

function axisFor(numbers: number[]): readonly [low: number, high: number] {
  const [low, high] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  if (low === high) return [0, 1];
  const step = roundUp((high - low) / 5);
  return [tidy(Math.floor(low / step) * step), tidy(Math.ceil(tidy(high / step)) * step)];
}

/** Only a plain number can be dragged; an expression keeps its text. */
function withPart(value: Json, part: number, number: number): Json {
  if (typeof value === 'number') return number;
  return Array.isArray(value) && typeof value[part] === 'number' ? value.with(part, number) : value;
}

export function CurveEditor(props: ValueProps) {
  const { label, kind, schema } = props;
  const keys = useKeys(props);
  const heights = keys.list.map(([, value]) => meanOf(value, kind) ?? [0]);
  const [[low, high], holdAxis] = useHeld(axisFor(heights.flat()));
  const step = stepFor((high - low) * 2, 2);
  const level = (number: number) => (number - low) / (high - low);
  const allowed = (number: number) => clamp(snap(number, step), schema['x-min'], schema['x-max']);
  const parts = Math.max(...heights.map((height) => height.length));

  const follow = (press: PointerEvent, base: CurveKey[], index: number, part: number) => {
    const hold = (held: boolean) => [holdAxis, keys.holdRange].forEach((axis) => axis(held));
    let place = index;
    hold(true);
    drag(press, {
      move: (event) => {
        if (!keys.area.current) return;
        const [x, y] = shareOf(event, keys.area.current);
        const value = withPart(base[index]?.[1] ?? 0, part, allowed(low + y * (high - low)));
        place = keys.put(index, [keys.atShare(x), value], base);
      },
      end: () => {
        hold(false);
        if (place !== index) keys.focus(place);
      },
    });
  };

  const applyShape = (name: string) => {
    const tallest = heights.reduce((a, b) => (Math.hypot(...b) > Math.hypot(...a) ? b : a));
    const peak = Math.hypot(...tallest) ? tallest : tallest.map(() => 1);
    const scaled = (share: number) => peak.map((part) => tidy(part * share, 3));
    keys.write(
      (SHAPES[name] ?? []).map(([at, share]) => [
        keys.atShare(at),
        peak.length === 1 ? (scaled(share)[0] ?? 0) : scaled(share),
      ]),
    );
  };

  const trace = (part: number) => {
    const points = keys.samples.length
      ? keys.samples.map((sample, i) => [i / (SAMPLES - 1), sample[part] ?? 0] as const)
      : keys.list.map(([at], i) => [keys.shareOf(at), heights[i]?.[part] ?? 0] as const);
    return points.map(([x, y]) => `${x},${1 - level(y)}`).join(' ');
  };

  return (
    <>
      <div class="curve" role="group" aria-label={`${label} curve`}>
        <span class="axis top">{high}</span>
        <span class="axis bottom">{low}</span>
        <Menu
          label={`${label} curve shapes`}
          icon={Spline}
          options={Object.keys(SHAPES).map((name) => ({ value: name, label: name }))}
          onChange={applyShape}
        />
        <div
          ref={keys.area}
          class="plot"
          title="Click to add a key"
          onPointerDown={(event) => {
            if (event.target !== event.currentTarget || event.button) return;
            const { curve, index } = keys.add(shareOf(event, event.currentTarget)[0]);
            follow(event, curve, index, 0);
          }}
        >
          <svg viewBox="0 0 1 1" preserveAspectRatio="none">
            <path class="grid" d="M0 0H1V1H0ZM0 .5H1M.25 0V1M.5 0V1M.75 0V1" />
            {parts === 1 && <polygon points={`0,${1 - level(0)} ${trace(0)} 1,${1 - level(0)}`} />}
            {Array.from({ length: parts }, (_, part) => (
              <polyline key={part} data-axis={parts > 1 ? part : undefined} points={trace(part)} />
            ))}
          </svg>
          {keys.list.map((key, index) =>
            heights[index]?.map((height, part) => (
              <button
                key={part}
                type="button"
                class="key"
                data-key={index}
                data-axis={parts > 1 ? part : undefined}
                aria-label={`${label} key ${index + 1}${parts > 1 ? ` ${'xyz'.charAt(part)}` : ''}`}
                aria-pressed={index === keys.selected}
                title={`${key[0]}: ${tidy(height, 4)}`}
                style={{
                  zIndex: parts - part,
                  left: percent(keys.shareOf(key[0])),
                  bottom: percent(clamp(level(height), -0.1, 1.1)),
                }}
                onFocus={() => keys.choose(index)}
                onPointerDown={(event) => follow(event, keys.list, index, part)}
                onKeyDown={(event) => {
                  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
                  if (!direction) {
                    keys.onKeyDown(event, index, key);
                    return;
                  }
                  event.preventDefault();
                  const number = allowed(height + direction * step * (event.shiftKey ? 10 : 1));
                  keys.put(index, [key[0], withPart(key[1], part, number)]);
                }}
              />
            )),
          )}
        </div>
      </div>
      <KeyDetails {...props} keys={keys} />
    </>
  );
}
