// An event's keys depend on what sets it off, which the schema does not say.
import type { JsonObject } from '../document/json';

const TRIGGER_OF: Record<string, string> = { after: 'timer', every: 'timer', when: 'condition' };

/** Undefined unless `key` is one of those that go with one trigger. */
export function suitsTrigger(object: JsonObject, key: string): boolean | undefined {
  return 'on' in object && key in TRIGGER_OF ? TRIGGER_OF[key] === object.on : undefined;
}

export function triggered(event: JsonObject, on: string): JsonObject {
  return {
    ...event,
    on,
    after: undefined,
    every: on === 'timer' ? 0.1 : undefined,
    when: on === 'condition' ? 'velocity.y < 0' : undefined,
  };
}
