import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { getLocation, parse } from 'jsonc-parser';
import { asObject, valueAt, type Json } from '../document/json';
import { schemaAt, variantOf } from '../forms/schema';

/** Offers the keys and choices that the schema allows inside the string at the cursor. */
export function completeFromSchema(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/"\w*/);
  if (!typed) return null;
  const text = context.state.doc.toString();
  const { path, isAtPropertyKey, previousNode } = getLocation(text, context.pos);
  if (previousNode?.offset !== typed.from) return null;
  // This parser makes what it can of a text that is half typed.
  const root = parse(text) as Json;
  const ownerPath = path.slice(0, -1);
  const [owner, ownerValue] = [schemaAt(root, ownerPath), valueAt(root, ownerPath)];
  const keys = Object.entries(variantOf(owner, ownerValue).properties ?? {})
    .filter(([name]) => !(name in asObject(ownerValue)))
    .map(([label, key]) => ({ label, detail: key['x-unit'], info: key.description }));
  const choices =
    path.at(-1) === 'type'
      ? owner.oneOf?.map(({ title = '', description }) => ({ label: title, info: description }))
      : schemaAt(root, path).enum?.map((label) => ({ label }));
  return {
    from: typed.from + 1,
    options: isAtPropertyKey ? keys : (choices ?? []),
    validFor: /^\w*$/,
  };
}
