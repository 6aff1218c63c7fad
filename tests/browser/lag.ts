/**
 * A script that holds back the worker's messages by `CAROM_WORKER_LAG` ms, and display frames by `CAROM_FRAME_LAG` ms.
 * A test that looks before the page has caught up then fails every time, and not once in a while on a busy machine.
 */
export function lagScript(usualFrameLagMs = 0): string {
  const call = (delay: (lagMs: number) => void, lagMs?: string | number): string =>
    lagMs ? `(${delay})(${Number(lagMs)});` : '';
  const { CAROM_WORKER_LAG, CAROM_FRAME_LAG = usualFrameLagMs } = process.env;
  return call(delayMessages, CAROM_WORKER_LAG) + call(delayFrames, CAROM_FRAME_LAG);
}

function delayMessages(lagMs: number): void {
  // Taken now, so that a test which counts the page's timers does not count these.
  const later = setTimeout;
  const { set: listen } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
  Object.defineProperty(Worker.prototype, 'onmessage', {
    set(listener) {
      this.listener = listener;
      listen.call(this, (event) => later(() => this.listener?.(event), lagMs));
    },
  });
}

function delayFrames(lagMs: number): void {
  const [later, nextFrame] = [setTimeout, requestAnimationFrame];
  const waiting = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  const frame = (now: number): void => {
    later(() => nextFrame(frame), lagMs);
    for (const id of [...waiting.keys()]) {
      const callback = waiting.get(id);
      waiting.delete(id);
      callback?.(now);
    }
  };
  nextFrame(frame);
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}
