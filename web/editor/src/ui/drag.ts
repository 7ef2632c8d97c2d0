export interface DragHandlers {
  /** `dx` and `dy` count from the press. */
  move: (event: PointerEvent, dx: number, dy: number) => void;
  end?: (moved: boolean) => void;
}

// A click wobbles by about this many pixels.
const SLACK = 3;

/** Follows the pointer from a press to its release, wherever it goes. */
export function drag(press: PointerEvent, { move, end }: DragHandlers): void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let moved = false;
  addEventListener(
    'pointermove',
    (event) => {
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      moved ||= Math.hypot(dx, dy) >= SLACK;
      if (moved) move(event, dx, dy);
    },
    options,
  );
  const release = () => {
    listening.abort();
    end?.(moved);
  };
  addEventListener('pointerup', release, options);
  addEventListener('pointercancel', release, options);
}

export const clamp = (value: number, low = -Infinity, high = Infinity): number =>
  Math.min(Math.max(value, low), high);

/** Where the pointer is in an element, from 0 to 1 rightwards and upwards. */
export function shareOf(event: MouseEvent, element: Element): [x: number, y: number] {
  const box = element.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
}

export const percent = (share: number): string => `${(share * 100).toFixed(3)}%`;
