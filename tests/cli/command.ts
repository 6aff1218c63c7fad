import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

/** What a process wrote, once it has ended. */
export async function outcome(child: ChildProcess) {
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

/** The address that a serving command prints. The command is stopped when the test ends. */
export function addressOf(child: ChildProcess): Promise<string> {
  onTestFinished(() => void child.kill());
  return new Promise((resolve, reject) => {
    let errors = '';
    child.stderr.on('data', (chunk) => {
      errors += chunk;
    });
    child.stdout.once('data', (chunk) => resolve(String(chunk).trim()));
    child.once('close', () => reject(new Error(`The command ended: ${errors}`)));
  });
}

/** Builds the command, as the package does, into a folder of this test file's own. It runs in that folder. */
export function useCommand() {
  const folder = mkdtempSync(join(tmpdir(), 'carom-cli-'));
  beforeAll(async () => {
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await build({ root: ROOT, mode: 'library', logLevel: 'error', build: { outDir: join(folder, 'lib') } });
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  // The command needs no environment, and some variables slow Node's start.
  const start = (args: string[], env = {}) =>
    spawn(process.execPath, [join(folder, 'lib/cli.js'), ...args], { cwd: folder, env });
  const carom = (line: string, input: string | object = '') => {
    const child = start(line.split(' '));
    child.stdin.on('error', () => undefined).end(typeof input === 'string' ? input : JSON.stringify(input));
    return outcome(child);
  };
  return { folder, start, carom };
}
