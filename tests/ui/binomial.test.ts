import { expect, test } from 'vitest';
import { binomialShares, binsOf } from '../../src/features/charts/binomial.ts';

test('the shares are Pascal’s row over its sum, for any number of bins', () => {
  expect(binomialShares(4).map((share) => 16 * share)).toEqual(
    [1, 4, 6, 4, 1].map((n) => expect.closeTo(n, 12)),
  );
  const many = binomialShares(999);
  expect(many.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
  expect(many[500]).toBeCloseTo(Math.sqrt(2 / (Math.PI * 999)), 4);
});

/** Three bins 1 wide, out of order, with beads of radius 0.1 stacked five abreast: 25 to a metre of height. */
function board(counts, extra = []) {
  const xs = [1, -1, 0];
  const piles = xs.flatMap((x, bin) =>
    Array.from({ length: counts[bin] }, (_, at) => [
      x - 0.4 + 0.2 * (at % 5),
      -4.9 + 0.2 * Math.floor(at / 5),
      0,
      0,
    ]),
  );
  const beads = [...piles, ...extra];
  const column = (value) => new Float32Array(beads.length).fill(value);
  return {
    count: beads.length,
    motion: Float32Array.from(beads.flat()),
    traits: {
      radius: column(0.1),
      mass: column(1),
      contactFriction: column(0),
      mode: column(0),
      fixed: column(0),
    },
    settings: { gravity: { x: 0, y: -5 } },
    zones: [
      { kind: 'counter', x: 5, y: 0, radius: 1 },
      { kind: 'pocket', x: 7, y: 0, width: 1, height: 1 },
      ...xs.map((x) => ({ kind: 'counter', x, y: 0, width: 1, height: 10 })),
    ],
    zoneCounts: Float64Array.of(3, 9, ...counts),
  };
}

test('each mark is as high as a pile of the expected beads, whatever the piles hold or is still falling', () => {
  const falling = Array(20).fill([0, 4.5, 0, -3]);
  const bins = binsOf(board([100, 20, 80], falling));
  expect(bins).toMatchObject(
    [50, 100, 50].map((beads, at) => ({
      x: at - 1,
      floor: -5,
      expected: expect.closeTo(beads, 9),
      height: expect.closeTo(beads / 25, 2),
    })),
  );
});

test('empty bins have marks on their floors, and one bin has none', () => {
  const empty = board([0, 0, 0]);
  expect(binsOf(empty).map(({ height }) => height)).toEqual([0, 0, 0]);
  expect(binsOf({ ...empty, zones: empty.zones.slice(0, 3) })).toEqual([]);
});
