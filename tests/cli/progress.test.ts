import { afterEach, expect, test, vi } from 'vitest';
import { Progress } from '../../src/cli/progress.ts';

afterEach(() => vi.useRealTimers());

/** What is written while 100 s are simulated in ten equal parts, each taking this many milliseconds. */
function written(isTTY: boolean, milliseconds: number): string[] {
  vi.useFakeTimers({ toFake: ['performance'] });
  const texts: string[] = [];
  const progress = new Progress({ isTTY, write: (text) => texts.push(text) }, 100);
  for (let elapsed = 10; elapsed <= 100; elapsed += 10) {
    vi.advanceTimersByTime(milliseconds);
    progress.update(elapsed);
  }
  progress.clear();
  return texts;
}

test('a long run on a terminal shows its share and the time left, and clears the line', () => {
  const texts = written(true, 2000);
  expect(texts[4]).toBe('\r\x1b[K50%  50.00 of 100 s simulated, about 10 s to go');
  expect(texts.at(-1)).toBe('\r\x1b[K');
});

test('a short run shows nothing, and nor does one whose errors go to a file', () => {
  expect(written(true, 10)).toEqual([]);
  expect(written(false, 2000)).toEqual([]);
});
