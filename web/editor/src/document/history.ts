// Undo and redo over whole states.

const MOST_STEPS = 500;

export class History<State> {
  private past: State[] = [];
  private future: State[] = [];
  private gesture: unknown;

  /** Call before a change. Changes in a row with the same `gesture` are undone together. */
  record(before: State, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.gesture)
      this.past = [...this.past.slice(1 - MOST_STEPS), before];
    this.gesture = gesture;
    this.future = [];
  }

  undo(present: State): State | undefined {
    return this.travel(this.past, this.future, present);
  }

  redo(present: State): State | undefined {
    return this.travel(this.future, this.past, present);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  private travel(from: State[], to: State[], present: State): State | undefined {
    const state = from.pop();
    if (state !== undefined) to.push(present);
    this.gesture = undefined;
    return state;
  }
}
