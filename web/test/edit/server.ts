// Runs "mote edit" in a folder of its own. MOTE names the command.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';

export const SOURCE = fileURLToPath(new URL('../../..', import.meta.url));
const MOTE = resolve(process.env.MOTE ?? join(SOURCE, 'build/mote'));

export const EFFECT = `// Sparks.
{ "mote": 1, "params": { "pace": 1 },
  "emitters": [{ "rate": 60, "spread": 180, "speed": "pace", "size": 0.2 }] }
`;

/** A new folder "root" with these files, inside a folder that "../" reaches. */
export function makeRoot(t: TestContext, files: Record<string, string | Buffer> = {}): string {
  const outer = realpathSync(mkdtempSync(join(tmpdir(), 'mote-edit-')));
  t.after(() => rmSync(outer, { recursive: true, force: true }));
  const root = join(outer, 'root');
  mkdirSync(root);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const mote = (cwd: string, ...args: string[]) =>
  spawnSync(MOTE, args, { cwd, encoding: 'latin1', timeout: 60_000 });

interface Options {
  headers?: Record<string, string>;
  body?: string | Buffer;
}

export class Server {
  private constructor(
    readonly child: ChildProcess,
    readonly address: URL,
  ) {}

  static async start(t: TestContext, cwd: string, ...args: string[]): Promise<Server> {
    return Server.run(t, cwd, ['--no-open', ...args], process.env);
  }

  static async run(t: TestContext, cwd: string, args: string[], env: NodeJS.ProcessEnv) {
    const child = spawn(MOTE, ['edit', '--port', '0', ...args], {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    t.after(() => child.kill());
    for await (const line of createInterface(child.stdout)) return new Server(child, new URL(line));
    throw new Error('mote edit printed no address');
  }

  /** `target` is sent as it is, after the token unless it starts with a slash. */
  async open(method: string, target: string, options: Options = {}): Promise<IncomingMessage> {
    const { hostname: host, port, pathname } = this.address;
    const path = target.startsWith('/') ? target : pathname + target;
    const sent = request({ host, port, method, path, headers: options.headers, agent: false });
    sent.end(options.body);
    return ((await once(sent, 'response')) as [IncomingMessage])[0];
  }

  async ask(method: string, target: string, options: Options = {}) {
    const response = await this.open(method, target, options);
    const bytes = await buffer(response);
    const { statusCode: status, headers } = response;
    return { status, headers, bytes, text: bytes.toString(), version: headers.etag ?? '' };
  }

  async json(target: string): Promise<Record<string, unknown>> {
    return JSON.parse((await this.ask('GET', target)).text) as Record<string, unknown>;
  }

  read(path: string) {
    return this.ask('GET', `api/file?path=${encodeURIComponent(path)}`);
  }

  /** Without a version, the file must be new. */
  save(path: string, body: string | Buffer, version?: string) {
    const headers: Options['headers'] = version
      ? { 'If-Match': version }
      : { 'If-None-Match': '*' };
    return this.ask('PUT', `api/file?path=${encodeURIComponent(path)}`, { headers, body });
  }
}
