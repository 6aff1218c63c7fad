import { expect, test } from 'vitest';
import { synthesize } from '../../src/features/sound/click-player.ts';
import { MOST_CLICKS_PER_FRAME } from '../../src/features/sound/worker.ts';
import { Rig } from './rig.ts';

function listen(scene, on = true) {
  const rig = new Rig(scene);
  rig.notify({ type: 'sound', on });
  rig.draw(0.3);
  return rig;
}
const heard = (rig) => rig.sent('clicks').flatMap(({ clicks }) => clicks);
const pair = (vx, a = 'elastic', b = a) => ({
  spheres: [
    { x: -1.1, y: 0, vx, mode: a },
    { x: 0, y: 0, mode: b },
  ],
});

test('four times the impulse is twice as loud, and nothing is sent while sound is off', () => {
  const [[soft], [hard]] = [2, 8].map((speed) => heard(listen(pair(speed))));
  expect(hard.loudness / soft.loudness).toBeCloseTo(2, 9);
  expect(heard(listen(pair(8), false))).toEqual([]);
});

test('the timbre follows the law of the hit, and the click comes from its side', () => {
  const pairs = [
    ['elastic', 'inelastic'],
    ['inelastic', 'magnetic'],
    ['magnetic', 'magnetic'],
  ];
  expect(pairs.map((modes) => heard(listen(pair(4, ...modes)))[0].timbre)).toEqual([
    'elastic',
    'inelastic',
    'magnetic',
  ]);
  expect(heard(listen({ spheres: [{ x: -9, y: 0, vx: -5 }] }))).toMatchObject([{ timbre: 'rail', pan: -1 }]);
});

test('seeking is silent, and a replayed hit sounds again', () => {
  const rig = listen(pair(4));
  for (const time of [0, 0.3, 0]) rig.seek(time);
  expect(heard(rig)).toHaveLength(1);
  rig.draw(0.3);
  expect(heard(rig)).toEqual([heard(rig)[0], heard(rig)[0]]);
});

test('a crowd of 12,000 is heard, a few clicks at a time', () => {
  const spheres = Array.from({ length: 12_000 }, (_, index) => ({
    x: (index % 120) * 1.2 - 72,
    y: Math.floor(index / 120) * 1.2 - 60,
    vx: 5 * Math.sin(index),
  }));
  const sizes = listen({ table: { width: 150, height: 125 }, spheres })
    .sent('clicks')
    .map(({ clicks }) => clicks.length);
  expect(sizes.length).toBeGreaterThan(3);
  expect(Math.max(...sizes)).toBe(MOST_CLICKS_PER_FRAME);
});

test('clicks stay within range and die away, and the hard ones are the higher', () => {
  const crossingsPerSample = ['rail', 'inelastic', 'elastic', 'magnetic'].map((timbre) => {
    const samples = synthesize(timbre, 48_000);
    const peak = Math.max(...samples.map(Math.abs));
    expect(peak).toBeGreaterThan(0.4);
    expect(peak).toBeLessThanOrEqual(1);
    expect(Math.abs(samples.at(-1))).toBeLessThan(0.005);
    return samples.filter((sample, index) => sample * samples[index - 1] < 0).length / samples.length;
  });
  expect(crossingsPerSample).toEqual([...crossingsPerSample].sort((a, b) => a - b));
});
