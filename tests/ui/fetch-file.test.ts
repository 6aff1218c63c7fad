import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { exportPage } from '../../src/app/web-page/export-page.ts';
import { fetchFile } from '../../src/editor/scenes/fetch-file.ts';
import { SceneFiles } from '../../src/editor/scenes/scene-files.ts';
import { StateStore } from '../../src/editor/state/store.ts';
import { withPatience } from '../../src/editor/state/waiting.ts';
import { LIMITS } from '../../src/scene/limits.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const wait = (seconds: number) => vi.advanceTimersByTimeAsync(1000 * seconds);

/** A download whose server the test plays. `outcome` is the text, or the error's message. */
function download() {
  const caller = new AbortController();
  const server = { leave: () => caller.abort(), outcome: undefined };
  const stream = new ReadableStream({ start: (body) => Object.assign(server, { body }) });
  server.send = (text) => server.body.enqueue(new TextEncoder().encode(text));
  vi.stubGlobal(
    'fetch',
    (_, { signal }) =>
      new Promise((resolve, reject) => {
        server.signal = signal;
        server.answer = (headers = {}) => resolve(new Response(stream, { headers }));
        signal.addEventListener('abort', () => {
          reject(signal.reason);
          server.body.error(signal.reason);
        });
      }),
  );
  server.ended = fetchFile('scene.json', caller.signal)
    .then(
      (file) => file.text(),
      ({ message }) => message,
    )
    .then((outcome) => (server.outcome = outcome));
  return server;
}

test('a server that never answers is given up, and hung up on', async () => {
  const server = download();
  await wait(14);
  expect(server.outcome).toBeUndefined();
  await wait(1);
  expect(await server.ended).toBe('its server did not answer within 15 s');
  expect(server.signal.aborted).toBe(true);
});

test('so is one that stops in the middle', async () => {
  const server = download();
  server.answer({ 'content-length': '10' });
  server.send('x,y\n');
  await wait(15);
  expect(await server.ended).toBe('the download stalled after 4 of 10 bytes, and nothing came for 15 s');
});

test('a slow download may take minutes', async () => {
  const server = download();
  await wait(14);
  server.answer();
  for (const letter of 'x,y\n1,2\n3,4\n') {
    await wait(14);
    server.send(letter);
  }
  server.body.close();
  expect(await server.ended).toBe('x,y\n1,2\n3,4\n');
});

test.each([
  ['breaks', {}, 'error', 'the download was cut short after 7 bytes'],
  [
    'ends before its length',
    { 'content-length': '30' },
    'close',
    'the download was cut short after 7 of 30 bytes',
  ],
  ['was longer compressed', { 'content-length': '30', 'content-encoding': 'gzip' }, 'close', 'x,y\n1,2'],
])('a body that %s', async (_, headers, end, outcome) => {
  const server = download();
  server.answer(headers);
  server.send('x,y\n1,2');
  await wait(1);
  server.body[end]();
  expect(await server.ended).toBe(outcome);
});

test('a body with no end is dropped at the limit', async () => {
  const server = download();
  server.answer();
  const megabyte = new Uint8Array(2 ** 20);
  for (let sent = 0; sent <= LIMITS.fileBytes; sent += megabyte.length) server.body.enqueue(megabyte);
  expect(await server.ended).toContain('too large');
  expect(server.signal.aborted).toBe(true);
});

test('asking for another scene ends the download', async () => {
  const server = download();
  server.answer();
  await wait(1);
  server.leave();
  await server.ended;
  expect(server.signal.aborted).toBe(true);
});

test('an export whose kit never comes shows progress, and then fails and gives back what it covered', async () => {
  vi.stubGlobal('document', { getElementById: () => null });
  vi.stubGlobal(
    'fetch',
    (_, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject)),
  );
  const offer = { text: 'The link is copied.', lasting: true };
  const state = new StateStore({ message: offer, scene: {} });
  const scenes = { settled: async () => undefined, read: async () => ({ file: new Blob() }) };
  const files = new SceneFiles({ state, signal: new AbortController().signal }, scenes);
  // An impatient user presses twice.
  const failures = [];
  for (let press = 0; press < 2; press++) {
    failures.push(
      exportPage({ state, signal: new AbortController().signal, scenes, files }).catch(
        ({ message }) => message,
      ),
    );
    await wait(1);
    expect(state.current.message.text).toBe('Making the web page…');
  }
  await wait(14);
  for (const failure of failures)
    expect(await failure).toMatch(/^Could not make the web page.*page-kit\.txt.*did not answer within 15 s/);
  expect(state.current.message).toBe(offer);
});

test('work that cannot be called off is given up after the same time', async () => {
  const failed = vi.fn();
  withPatience(new Promise(() => undefined), 'Too slow').catch(failed);
  expect(await withPatience(Promise.resolve(7), 'Too slow')).toBe(7);
  await wait(14);
  expect(failed).not.toHaveBeenCalled();
  await wait(1);
  expect(failed).toHaveBeenCalledWith(expect.objectContaining({ message: 'Too slow' }));
});
