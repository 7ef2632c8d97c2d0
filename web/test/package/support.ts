import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const SOURCE = process.env.MOTE_SOURCE ?? '';
export const EFFECTS = join(SOURCE, 'effects');

/** The native command, for results to compare with. */
export const native = (...args: string[]) =>
  spawnSync(process.env.MOTE ?? join(SOURCE, 'build/mote'), args);

/** Lines of "DIGEST NAME", and last the digest of them all. */
export const GOLDEN = readFileSync(join(SOURCE, 'tests/portable/golden.txt'), 'utf8')
  .trim()
  .split('\n');
export const PRESETS = GOLDEN.slice(0, -1).map((line) => line.slice(line.indexOf(' ') + 1));
