// Tells which edits belong together: a whole drag, or a run of typing, is one step of undo.

const TYPING_PAUSE_MS = 800;

let gesture = 0;
let lastKeyTime = 0;

export const currentGesture = (): number => gesture;

export const isTextInput = (target: EventTarget | null): boolean =>
  target instanceof HTMLElement &&
  target.matches('input[type=text], input[type=search], textarea, [contenteditable=true]');

export function watchGestures(): void {
  for (const type of ['pointerdown', 'focusin', 'drop', 'paste'])
    addEventListener(type, () => gesture++, true);
  addEventListener(
    'keydown',
    (event) => {
      const typing = isTextInput(event.target) && event.key !== 'Enter' && !event.ctrlKey;
      const continues = event.repeat || (typing && event.timeStamp - lastKeyTime < TYPING_PAUSE_MS);
      if (!continues) gesture++;
      lastKeyTime = event.timeStamp;
    },
    true,
  );
}
