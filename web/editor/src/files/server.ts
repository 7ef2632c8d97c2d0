// The HTTP API of `mote edit`. Addresses are relative, so each carries the page's token.
import { signal } from '@preact/signals';
import { bytesOf } from './browser';

export interface Session {
  root: string;
  path: string | null;
  foreign: boolean;
  preset: string | null;
  ffmpeg: boolean;
}

/** Undefined on a static site. */
export const session = signal<Session | undefined>(undefined);

export async function connect(): Promise<void> {
  if (!['127.0.0.1', 'localhost'].includes(location.hostname)) return;
  const response = await fetch('api/session');
  // A static host may answer any address with a page.
  if (response.ok && response.headers.get('Content-Type')?.includes('json'))
    session.value = (await response.json()) as Session;
}

export const fileUrl = (path: string): string => `api/file?${new URLSearchParams({ path })}`;

/** Throws the server's own message for a failure, unless its status is `expected`. */
async function request(url: string, options: RequestInit = {}, expected?: number) {
  const response = await fetch(url, { cache: 'no-store', ...options }).catch((error: unknown) => {
    throw options.signal?.aborted ? error : new Error('mote edit is no longer running.');
  });
  if (response.ok || response.status === expected) return response;
  const body = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(body.error ?? `mote edit refused the request (${response.status}).`);
}

const versionIn = (response: Response) => response.headers.get('ETag');

export async function listFiles() {
  return (await (await request('api/files')).json()) as Record<'effects' | 'foreign', string[]>;
}

export async function readFile(path: string) {
  const response = await request(fileUrl(path), {}, 404);
  return response.ok ? { bytes: await bytesOf(response), version: versionIn(response) } : undefined;
}

export async function versionOnDisk(path: string): Promise<string | null> {
  const response = await request(fileUrl(path), { method: 'HEAD' }, 404);
  return response.ok ? versionIn(response) : null;
}

/** Writes only if the disk still holds `replacing`; null means no file. Gives the version there now. */
export async function writeFile(path: string, bytes: Uint8Array, replacing: string | null) {
  const headers = new Headers(replacing ? { 'If-Match': replacing } : { 'If-None-Match': '*' });
  const response = await request(
    fileUrl(path),
    { method: 'PUT', headers, body: bytes.slice() },
    409,
  );
  return { written: response.ok, version: versionIn(response) };
}

export interface Imported {
  text: string;
  path: string;
  warnings: string[];
  textures: { path: string; base64: string }[];
}

export async function importFile(path: string): Promise<Imported> {
  return (await (await request(`api/import?${new URLSearchParams({ path })}`)).json()) as Imported;
}

export interface Exported {
  files: string[];
  frames: number;
  width: number;
  height: number;
}

type ExportLine = { done: number; total: number } | { error: string } | Exported;

/** Gives the server's words if a file is in the way and `options` does not say to overwrite it. */
export async function exportEffect(
  text: string,
  options: URLSearchParams,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Exported | string> {
  const response = await request(
    `api/export?${options}`,
    { method: 'POST', body: text, signal },
    409,
  );
  if (!response.ok || !response.body) return ((await response.json()) as { error: string }).error;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (pending + chunk.value).split('\n');
    pending = lines.pop() ?? '';
    for (const line of lines.map((json) => JSON.parse(json) as ExportLine)) {
      if ('error' in line) throw new Error(line.error);
      if ('files' in line) return line;
      onProgress(line.done / line.total);
    }
  }
  throw new Error('The export stopped before it was done.');
}
