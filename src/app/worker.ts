import type { ToWorker } from '../runtime/protocol/messages.ts';
import { Runner } from '../runtime/worker/runner.ts';
import { WORKER_FEATURES } from './worker-features.ts';

const runner = new Runner(WORKER_FEATURES, {
  now: () => performance.now(),
  post: (message, transfer) => self.postMessage(message, { transfer }),
});

// Browsers stretch a chain of zero timeouts to 4 ms each; a message to oneself comes straight back. But WebKit
// sends it by way of the page, which may be busy. So a tick that is due waits for whichever comes first.
const shortcut = new MessageChannel();
let shortcutIsTaken = false;
let tickIsDue = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function tick(): void {
  tickIsDue = false;
  clearTimeout(timer);
  const waitMs = runner.tick();
  if (waitMs === 0) tickSoon();
  else if (waitMs !== null) timer = setTimeout(tick, Math.ceil(waitMs));
}

function tickSoon(): void {
  if (tickIsDue) return;
  tickIsDue = true;
  clearTimeout(timer);
  timer = setTimeout(tick, 1);
  if (!shortcutIsTaken) shortcut.port2.postMessage(null);
  shortcutIsTaken = true;
}

shortcut.port1.onmessage = (): void => {
  shortcutIsTaken = false;
  if (tickIsDue) tick();
};

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  runner.receive(data);
  tickSoon();
};
