import type { ToWorker } from '../protocol/messages.ts';
import { Runner } from './runner.ts';

/** Only workers have it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

const runner = new Runner({
  now: () => performance.now(),
  post: (message, transfer) => self.postMessage(message, { transfer }),
  read: (file) => new FileReaderSync().readAsArrayBuffer(file),
});

// Browsers stretch a chain of zero timeouts to 4 ms each; a message to oneself comes straight back.
const shortcut = new MessageChannel();
let tickIsQueued = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function tickSoon(): void {
  if (tickIsQueued) return;
  tickIsQueued = true;
  clearTimeout(timer);
  shortcut.port2.postMessage(null);
}

shortcut.port1.onmessage = (): void => {
  tickIsQueued = false;
  const waitMs = runner.tick();
  if (waitMs === 0) tickSoon();
  else if (waitMs !== null) timer = setTimeout(tickSoon, Math.ceil(waitMs));
};

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  runner.receive(data);
  tickSoon();
};
