import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PRESET_INFO, type PresetName, type PresetOptions, presets } from '../../src/presets/index.ts';
import { TRICKS } from '../../src/presets/trick-shots.ts';
import { checkView } from '../../src/scene/check-view.ts';
import type { SphereInput } from '../../src/scene/types.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { expectRefusal } from '../engine/helpers.ts';
import { sceneOverlap } from '../engine/overlap.ts';
import { wallGap } from './helpers.ts';

const OTHER_VALUES = {
  count: 7,
  seed: 99,
  minRadius: 0.05,
  maxRadius: 0.9,
  minMass: 0.01,
  maxMass: 77,
  speed: 1.75,
  width: 90,
  height: 70,
};

/** The presets that take no count. That of `trickShot` depends on the trick. */
const FIXED_COUNTS = {
  twoSpheres: 2,
  pi: 2,
  recoil: 6,
  stadium: 14,
  marbleRun: 10,
  rollingRace: 4,
  mill: 171,
  ballisticPendulum: 12,
  doublePendulum: 12,
  pool: 16,
  eightBall: 16,
  empty: 0,
};

function expectSound(name: PresetName, options: PresetOptions): void {
  const scene = validateScene(presets[name](options));
  const { count } = PRESET_INFO[name].defaults;
  const isFree = ({ fixed }: SphereInput) => !fixed;
  expect(sceneOverlap(scene)).toBe(0);
  expect(scene.spheres.filter((sphere) => wallGap(scene, sphere) < 0)).toEqual([]);
  const trick = TRICKS[(scene.game?.trick?.number ?? 0) - 1];
  const fixedCount = trick ? Object.keys(trick.balls).length : FIXED_COUNTS[name];
  expect(scene.spheres.filter(isFree).length).toBe(count ? (options.count ?? count) : fixedCount);
}

describe.each(Object.keys(presets) as PresetName[])('%s', (name) => {
  const { title, defaults } = PRESET_INFO[name];

  test('is named, described, and the same each time and after a trip through JSON', () => {
    const scene = presets[name]();
    expect(scene.name).toBe(title);
    expect(scene.description?.length).toBeGreaterThan(40);
    expect(Object.keys(scene.view)).not.toEqual([]);
    checkView(scene.view);
    expect(JSON.parse(JSON.stringify(presets[name](defaults)))).toEqual(scene);
  });

  test('keeps the table that its defaults name', () => {
    const { table } = validateScene(presets[name]());
    expect([table.width, table.height]).toEqual([
      defaults.width ?? table.width,
      defaults.height ?? table.height,
    ]);
  });

  test('heeds exactly the options in its defaults', () => {
    const usual = JSON.stringify(presets[name]());
    const heeded = Object.entries(OTHER_VALUES)
      .filter(([key, value]) => JSON.stringify(presets[name]({ [key]: value })) !== usual)
      .map(([key]) => key);
    expect(heeded.sort()).toEqual(Object.keys(defaults).sort());
  });

  test.each([undefined, 1, 2, 3, 1000, 5000])('starts clear of overlap with a count of %s', (count) => {
    expectSound(name, { count });
  });

  test('starts clear of overlap with any options', () => {
    const magnitude = (min: number, max: number) =>
      fc.integer({ min: 20 * min, max: 20 * max }).map((step) => 10 ** (step / 20));
    const anyOptions = fc.record(
      {
        count: fc.integer({ min: 1, max: 200 }),
        seed: fc.maxSafeInteger(),
        maxRadius: magnitude(-4, 3.5),
        minMass: magnitude(-10, 10),
        speed: magnitude(-3, 6),
        width: magnitude(-2, 3),
        height: magnitude(-2, 3),
      },
      { requiredKeys: [] },
    );
    fc.assert(
      fc.property(anyOptions, (options) => expectSound(name, options)),
      { seed: 1, numRuns: 150 },
    );
  });
});

test('radii and masses fill the ranges asked for', () => {
  const options = { count: 500, minRadius: 0.1, maxRadius: 0.3, minMass: 2, maxMass: 8 };
  for (const name of ['threeModes', 'magnets', 'gas'] as const) {
    const { spheres } = validateScene(presets[name](options));
    for (const [field, min, max] of [
      ['radius', 0.1, 0.3],
      ['mass', 2, 8],
    ] as const) {
      const shares = spheres.map((sphere) => (sphere[field] - min) / (max - min)).sort((a, b) => a - b);
      expect(shares[0]).toSatisfy((share: number) => share >= 0 && share < 0.05);
      expect(shares.at(-1)).toSatisfy((share: number) => share > 0.95 && share <= 1);
    }
  }
});

test('a table of a chosen size is kept for as long as the spheres fit', () => {
  expect(presets.gas({ count: 81, maxRadius: 0.5, width: 10, height: 10 }).table).toEqual({
    width: 10,
    height: 10,
  });
});

test('a million spheres fit', () => {
  expect(presets.threeModes({ count: 1_000_000 }).spheres?.length).toBe(1_000_000);
});

test.each([
  [{ cuont: 3 }, 'options.cuont is not a known field'],
  [{ count: 0 }, /options.count must be a whole number from 1 .*got 0/],
  [{ count: 2.5 }, /options.count .*got 2.5/],
  [{ count: 1e9 }, /options.count .*got 1000000000/],
  [{ seed: '1' }, /options.seed .*got "1"/],
  [{ speed: Number.NaN }, /options.speed .*got NaN/],
  [{ width: -1 }, /options.width .*got -1/],
  [{ minRadius: 2, maxRadius: 1 }, 'options.minRadius must be at most options.maxRadius (1), got 2'],
  [null, 'options must be an object, got null'],
  [[], 'options must be an object, got a list'],
])('the options %j are refused', (options, message) => {
  expectRefusal(() => presets.gas(options as never), message);
});

test('a count that needs more links than a scene can have is refused', () => {
  expectRefusal(
    () => presets.springs({ count: 100_001 }),
    'options must need at most 100000 links, got 100001',
  );
});

test.each(['twoSpheres', 'recoil', 'pi'])('the two spheres of %s differ in colour', (name) => {
  const [first, second] = presets[name]().spheres;
  expect(new Set([first.color, second.color, undefined]).size).toBe(3);
});

test('no wall of the marble run crosses its pocket', () => {
  const scene = validateScene(presets.marbleRun());
  expect(wallGap(scene, scene.zones.at(-1))).toBeGreaterThan(0);
});
