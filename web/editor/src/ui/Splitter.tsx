import { clamp, drag } from './drag';

const NARROWEST = 180;
const KEY_STEP = 24;

/** The draggable edge of the panel that it is in. */
export function Splitter({ side, label }: { side: 'left' | 'right'; label: string }) {
  const resizer = (edge: HTMLElement) => {
    const panel = edge.parentElement ?? edge;
    const width = panel.offsetWidth;
    return (dx: number) => {
      const wanted = width + (side === 'left' ? -dx : dx);
      panel.style.width = `${clamp(wanted, NARROWEST, innerWidth / 2)}px`;
    };
  };
  return (
    <div
      class={`splitter ${side}`}
      role="separator"
      aria-orientation="vertical"
      aria-label={label}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        const resize = resizer(event.currentTarget);
        drag(event, { move: (_, dx) => resize(dx) });
      }}
      onKeyDown={(event) => {
        const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!direction) return;
        event.preventDefault();
        resizer(event.currentTarget)(direction * KEY_STEP);
      }}
    />
  );
}
