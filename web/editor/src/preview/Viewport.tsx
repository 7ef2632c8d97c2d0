import { signal } from '@preact/signals';
import { Focus, Grid3x3, Hand, Orbit, Shapes } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { labelOf } from '../forms/schema';
import { Banners } from '../panels/Banners';
import { Button } from '../ui/Button';
import { drag } from '../ui/drag';
import { formatCount } from '../ui/numbers';
import { Overlay, showsGrid, showsOutlines } from './Overlay';
import { attach, background, BACKGROUNDS, cost, counts, steer } from './player';

const tool = signal<'orbit' | 'carry'>('orbit');

export const reframe = (): void => steer((stage) => stage.reframe());

function orbit(press: PointerEvent): void {
  let [lastX, lastY] = [0, 0];
  drag(press, {
    move: (_, dx, dy) => {
      steer((stage) => stage.drag(dx - lastX, dy - lastY));
      [lastX, lastY] = [dx, dy];
    },
  });
}

/** Moves the whole effect as a game would, to try out trails. The file does not change. */
function carry(press: PointerEvent, area: HTMLElement): void {
  const { left, top } = area.getBoundingClientRect();
  const point = ({ clientX, clientY }: PointerEvent) =>
    steer(
      (stage) =>
        stage.point((clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio),
      { movesView: false },
    );
  point(press);
  drag(press, { move: point, end: () => steer((stage) => stage.release(), { movesView: false }) });
}

function Statistics() {
  const { milliseconds, bytes, dropped } = cost.value;
  return (
    <dl class="statistics">
      <dt>Particles</dt>
      <dd data-testid="particles">
        {formatCount(counts.value.reduce((sum, count) => sum + count, 0))}
      </dd>
      <dt title="What a step of 1/60 s takes in this browser, without drawing">Step</dt>
      <dd>{milliseconds === undefined ? '–' : `${milliseconds.toFixed(2)} ms`}</dd>
      <dt>Memory</dt>
      <dd>{formatCount(bytes / 1024)} KB</dd>
      {dropped > 0 && <dt title="Births refused by an emitter's max, or by the budget">Dropped</dt>}
      {dropped > 0 && <dd>{formatCount(dropped)}</dd>}
    </dl>
  );
}

function Tools() {
  const toggle = (shown: typeof showsGrid) => ({
    pressed: shown.value,
    onClick: () => (shown.value = !shown.value),
  });
  const pick = (name: typeof tool.value) => ({
    pressed: tool.value === name,
    onClick: () => (tool.value = name),
  });
  return (
    <div class="tools">
      <div role="group" aria-label="Pointer">
        <Button label="Orbit" icon={Orbit} {...pick('orbit')} />
        <Button label="Carry the effect" shortcut="Shift+drag" icon={Hand} {...pick('carry')} />
        <Button label="Reset the view" shortcut="F" icon={Focus} onClick={reframe} />
      </div>
      <div role="group" aria-label="Guides">
        <Button label="Grid" shortcut="G" icon={Grid3x3} {...toggle(showsGrid)} />
        <Button label="Outlines" shortcut="O" icon={Shapes} {...toggle(showsOutlines)} />
      </div>
      <span class="spacer" />
      <div role="group" aria-label="Background">
        {(Object.keys(BACKGROUNDS) as (keyof typeof BACKGROUNDS)[]).map((name) => (
          <Button
            key={name}
            label={`${labelOf(name)} background`}
            labelled={false}
            class={`backdrop ${name}`}
            pressed={background.value === name}
            onClick={() => (background.value = name)}
          />
        ))}
      </div>
    </div>
  );
}

export function Viewport() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) attach(canvas.current);
  }, []);
  return (
    <section class="viewport" aria-label="Preview">
      <div
        class={`stage ${background.value} ${tool.value}`}
        onPointerDown={(press) => {
          if (press.button) return;
          if (tool.value === 'carry' || press.shiftKey) carry(press, press.currentTarget);
          else orbit(press);
        }}
        onWheel={(event) => {
          event.preventDefault();
          steer((stage) => stage.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 20 : 800))));
        }}
      >
        <canvas ref={canvas} />
        <Overlay />
      </div>
      <Tools />
      <Statistics />
      <Banners />
    </section>
  );
}
