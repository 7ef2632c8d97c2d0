import { useEffect, useState } from 'preact/hooks';
import { attempt } from './notices';

/** Undefined until it has loaded. It loads again when `version` changes. */
export function useLoaded<Value>(load: () => Promise<Value>, version?: unknown): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => attempt(load().then(setValue)), [version]);
  return value;
}
