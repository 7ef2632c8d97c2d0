import { signal } from '@preact/signals';

export interface Notice {
  text: string;
  /** Stays until it is dismissed. */
  lasting?: boolean;
}

const SHOWN_MS = 3500;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function notify(text: string, { lasting = false } = {}): void {
  const notice = { text, lasting };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice];
  if (!lasting) setTimeout(() => dismiss(notice), SHOWN_MS);
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Runs a task that nobody waits for, and tells the user if it fails. */
export function attempt(task: Promise<unknown>): void {
  task.catch((error: unknown) => notify(messageOf(error), { lasting: true }));
}
