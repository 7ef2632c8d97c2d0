// Files to and from the user's computer, without a server.

export function chooseFiles(accept: string): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    accept,
  });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const bytesOf = async (source: Blob | Response): Promise<Uint8Array> =>
  new Uint8Array(await source.arrayBuffer());

export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  !indexedDB.cmp(a.slice(), b.slice());

/** Refuses what would not be written back as it was read. A byte order mark is kept. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8 and open it again.`);
  }
}

export const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);
