// The engine's JSON Schema, from which every form is made.
import schema from 'mote-particles/schema.json';
import { asObject, type Json, type JsonObject, type Path } from '../document/json';

export type ValueKind = 'number' | 'vector' | 'size' | 'color' | 'any';

export interface Schema {
  title?: string;
  description?: string;
  type?: string | string[];
  default?: Json;
  enum?: string[];
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  items?: Schema;
  maxItems?: number;
  oneOf?: Schema[];
  anyOf?: Schema[];
  $defs?: Record<string, Schema>;
  'x-value'?: ValueKind;
  'x-unit'?: string;
  'x-min'?: number;
  'x-max'?: number;
  'x-whole'?: boolean;
  'x-constant'?: boolean;
  'x-script'?: boolean;
  'x-path'?: boolean;
}

export const fileSchema = (): Schema => schema as unknown as Schema;

/** The keys of a value's object forms: `random`, `curve`, `ease` and so on. */
export const valueFormSchema = (): Schema =>
  fileSchema().$defs?.value?.anyOf?.find((form) => form.properties) ?? {};

/** The schema of `value`: for a shape, force and the like, that of its type. */
export function variantOf(key: Schema, value: Json | undefined): Schema {
  if (key['x-value']) return valueFormSchema();
  if (key.anyOf) return key.anyOf.find((form) => form.properties) ?? key;
  const { type } = asObject(value);
  const matches = (variant: Schema) =>
    type === undefined ? !variant.required?.includes('type') : variant.title === type;
  return key.oneOf?.find(matches) ?? key;
}

export function schemaAt(root: Json, path: Path): Schema {
  let key = fileSchema();
  let value: Json | undefined = root;
  for (const step of path) {
    const variant = variantOf(key, value);
    if (typeof step === 'number') key = key.items ?? key;
    else key = variant.properties?.[step] ?? (variant.additionalProperties || {});
    value = (value as Record<string, Json> | undefined)?.[step];
  }
  return key;
}

export const keysOf = (object: Schema): [string, Schema][] =>
  Object.entries(object.properties ?? {}).filter(([name]) => name !== 'type');

export const labelOf = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');

function starterValue(key: Schema): Json {
  if (key.enum) return key.enum[0] ?? '';
  if (key.type === 'array')
    return [
      [-1, 0],
      [0, 1],
      [1, 0],
    ];
  return key['x-value'] ? 20 : '';
}

/** An object of this schema, with what `old` can pass on and a value for each required key. */
export function starterObject(object: Schema, old: JsonObject = {}): JsonObject {
  const result: JsonObject = object.title ? { type: object.title } : {};
  for (const [name, key] of keysOf(object))
    result[name] = old[name] ?? (object.required?.includes(name) ? starterValue(key) : undefined);
  return result;
}
