import type { Json } from '../document/json';
import type { Schema, ValueKind } from '../forms/schema';

/** What every editor of a value takes. */
export interface ValueProps<Value = Json> {
  label: string;
  value: Value;
  kind: ValueKind;
  /** For the unit and range. */
  schema: Schema;
  /** Undefined means that the field was emptied. */
  onChange: (value: Json | undefined) => void;
}
