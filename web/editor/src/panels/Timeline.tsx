// The transport, and a track for each emitter with its number of live particles over time.
import { Dices, Pause, Play, Repeat, SkipBack, StepBack, StepForward } from 'lucide-preact';
import { nameOf } from '../document/emitters';
import { emitters, select, selection } from '../document/store';
import { isHeard } from '../preview/compile';
import {
  chosenSpan,
  counts,
  FRAME,
  looping,
  playing,
  seed,
  seek,
  span,
  speed,
  time,
} from '../preview/player';
import { population } from '../preview/population';
import { Button } from '../ui/Button';
import { clamp, drag, percent, shareOf } from '../ui/drag';
import { Menu } from '../ui/Menu';
import { formatCount, roundUp } from '../ui/numbers';
import { tidy } from '../values/forms';
import { NumberField } from '../values/NumberField';
import { tintOf } from './EmitterList';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2].map((factor) => ({
  value: String(factor),
  label: `${factor}×`,
}));
const LONGEST_SPAN = 600;
const MOST_SEED = 2 ** 32 - 1;

const seekFrame = (seconds: number) =>
  seek(clamp(Math.round(seconds / FRAME) * FRAME, 0, Math.max(span.value, time.value)));

export function stepFrames(frames: number): void {
  playing.value = false;
  seekFrame(time.value + frames * FRAME);
}

export const togglePlay = (): void => void (playing.value = !playing.value);

// These change at every frame, so each is a component of its own.
const Clock = () => (
  <output aria-label="Time" aria-live="off">
    {time.value.toFixed(2)}
  </output>
);
const Count = ({ index }: { index: number }) => (
  <span class="count">{formatCount(counts.value[index] ?? 0)}</span>
);

function Playhead() {
  return (
    <div
      class="playhead"
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={span.value}
      aria-valuenow={tidy(time.value, 4)}
      style={{ translate: percent(Math.min(time.value / span.value, 1)) }}
    />
  );
}

function Transport() {
  return (
    <div class="transport">
      <Button label="Restart" shortcut="Home" icon={SkipBack} onClick={() => seek(0)} />
      <Button label="Previous frame" shortcut="←" icon={StepBack} onClick={() => stepFrames(-1)} />
      <Button
        label={playing.value ? 'Pause' : 'Play'}
        shortcut="Space"
        icon={playing.value ? Pause : Play}
        primary
        onClick={togglePlay}
      />
      <Button label="Next frame" shortcut="→" icon={StepForward} onClick={() => stepFrames(1)} />
      <Button
        label="Loop"
        shortcut="L"
        icon={Repeat}
        pressed={looping.value}
        onClick={() => (looping.value = !looping.value)}
      />
      <Clock />
      <NumberField
        label="Timeline length"
        prefix="of"
        suffix="s"
        value={span.value}
        schema={{ 'x-min': 0.1, 'x-max': LONGEST_SPAN }}
        onChange={(next) =>
          (chosenSpan.value = typeof next === 'number' ? clamp(next, 0.1, LONGEST_SPAN) : undefined)
        }
      />
      <span class="spacer" />
      <Menu
        label="Playback speed"
        options={SPEEDS}
        value={String(speed.value)}
        onChange={(next) => (speed.value = Number(next))}
      />
      <NumberField
        label="Seed"
        prefix="seed"
        value={seed.value}
        schema={{ 'x-min': 0, 'x-max': MOST_SEED, 'x-whole': true }}
        onChange={(next) =>
          (seed.value = typeof next === 'number' ? clamp(Math.round(next), 0, MOST_SEED) : 1)
        }
      />
      <Button label="Next seed" shortcut="N" icon={Dices} onClick={nextSeed} />
    </div>
  );
}

export const nextSeed = (): void => void (seed.value = (seed.value + 1) >>> 0);

function Graph({ index, tint }: { index: number; tint: string }) {
  const levels = population.value.map((row) => row[index] ?? 0);
  const peak = Math.max(...levels, 1);
  const last = Math.max(levels.length - 1, 1);
  const points = levels.map((level, at) => `${at},${level ? 0.9 - (0.8 * level) / peak : 1}`);
  return (
    <svg viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" style={{ color: tint }}>
      <polygon points={`0,1 ${points.join(' ')} ${last},1`} />
    </svg>
  );
}

function scrub(press: PointerEvent, lanes: HTMLElement): void {
  const follow = (event: PointerEvent) =>
    seekFrame(clamp(shareOf(event, lanes)[0], 0, 1) * span.value);
  playing.value = false;
  follow(press);
  drag(press, { move: follow });
}

export function Timeline() {
  const tick = roundUp(span.value / 10);
  const ticks = Array.from({ length: Math.ceil(span.value / tick - 0.3) }, (_, i) =>
    tidy(i * tick),
  );
  const tracks = emitters.value.map((emitter, index) => {
    const name = nameOf(emitter, index);
    const attributes = {
      class: isHeard(name) ? 'track' : 'track quiet',
      'aria-current': selection.value === index,
    };
    return { name, index, attributes, tint: tintOf(emitter) };
  });
  return (
    <section class="timeline" aria-label="Timeline">
      <Transport />
      <div class="tracks">
        <div class="names">
          <div class="ruler" />
          {tracks.map(({ name, index, attributes }) => (
            <div key={index} {...attributes} onClick={() => select(index)}>
              <span class="name">{name}</span>
              <Count index={index} />
            </div>
          ))}
        </div>
        <div
          class="lanes"
          style={{ '--tick': percent(tick / span.value) }}
          onPointerDown={(press) => scrub(press, press.currentTarget)}
        >
          <div class="ruler">
            {ticks.map((at) => (
              <span key={at} style={{ left: percent(at / span.value) }}>
                {at}
              </span>
            ))}
          </div>
          {tracks.map(({ index, attributes, tint }) => (
            <div key={index} {...attributes}>
              <Graph index={index} tint={tint} />
            </div>
          ))}
          <Playhead />
        </div>
      </div>
    </section>
  );
}
