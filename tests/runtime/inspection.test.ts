import { expect, test } from 'vitest';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { QUANTITIES, sectionsOf, summaryOf, verdictOf } from '../../src/features/inspector/text.ts';
import { presets } from '../../src/presets/index.ts';
import { magnitude } from '../../src/scene/vector.ts';
import { Rig } from './rig.ts';

function inspect(rig) {
  rig.call({ type: 'runToCollision' });
  return rig.status.inspection;
}

/** 2 kg at 3 m/s meets 1 kg at rest, after 1 s. */
const headOn = (a = {}, b = a, rest = {}) =>
  new Rig({
    ...rest,
    spheres: [
      { x: -4, y: 0, vx: 3, mass: 2, ...a },
      { x: 0, y: 0, ...b },
    ],
  });

test('an elastic hit is reported at the instant of contact, with the textbook numbers', () => {
  const rig = headOn();
  const inspection = inspect(rig);
  const { time, spheres } = rig.snapshot();
  expect(time).toBeCloseTo(1, 12);
  expect(spheres[1].x - spheres[0].x).toBeCloseTo(1, 12);
  expect(summaryOf(inspection)).toBe(
    '#0 meets #1 at 1.000 s, with an impulse of 4 N·s. The normal is (1, 0).',
  );
  expect(sectionsOf(inspection.hit).map(({ rows }) => rows.flatMap((row) => row.slice(1)))).toEqual([
    ['(3, 0)', '(1, 0)', '3', '1', '0°', '0°', '(6, 0)', '(2, 0)', '9', '1'],
    ['(0, 0)', '(4, 0)', '0', '4', '–', '0°', '(0, 0)', '(4, 0)', '0', '8'],
    ['(6, 0)', '(6, 0)', '9', '9'],
  ]);
  expect(verdictOf(inspection.hit)).toBe('Momentum is conserved. Kinetic energy is conserved.');
  rig.call({ type: 'step' });
  expect(rig.status.inspection).toBeNull();
});

test('sticking loses ½μv², and classic rules make or lose momentum', () => {
  const magnet = { mode: 'magnetic' };
  const verdict = (...setup) => verdictOf(inspect(headOn(...setup)).hit);
  expect(verdict(magnet)).toBe('Momentum is conserved. 3 J of kinetic energy is lost.');
  expect(verdict(magnet, magnet, { rules: 'classic' })).toMatch(
    /3 kg·m\/s of momentum is gained.*4.5 J .* gained/,
  );
  // A leaves at 3 − (1 + 0)·3/3 = 2 m/s, and B at (1 + 1)·2·3/3 = 4 m/s; the other way round, at 1 and 2.
  const [dull, lively] = [0, 1].map((restitution) => ({ mode: 'inelastic', restitution }));
  expect(verdict(dull, lively, { rules: 'classic' })).toMatch(/2 kg·m\/s of momentum is gained/);
  expect(verdict(lively, dull, { rules: 'classic' })).toMatch(/2 kg·m\/s of momentum is lost/);
  expect(verdict({}, {}, { rules: 'classic' })).toMatch(/^Momentum is conserved/);
});

test.each([
  ['friction', { table: { friction: 1 } }],
  ['tilt', { gravity: { x: 0.4, y: -1 } }],
  ['friction under classic rules', { table: { friction: 1 }, rules: 'classic' }],
])('%s is no part of the hit', (_, settings) => {
  const { hit } = inspect(headOn({}, { y: 0.3 }, settings));
  expect(hit.b).toBe(1);
  expect(verdictOf(hit)).toBe('Momentum is conserved. Kinetic energy is conserved.');
});

test('a rail, a peg or a link is named as taking the difference', () => {
  const rail = inspect(new Rig({ spheres: [{ x: 0, y: 0, vx: 0.1 }] })).hit;
  expect(rail.time).toBeCloseTo(95, 8);
  expect(rail).toMatchObject({ outsider: 'rail', momentumChange: { x: -0.2, y: 0 } });
  expect(inspect(headOn({}, { fixed: true })).hit).toMatchObject({ outsider: 'peg', impulse: 12 });
  const pinned = [0, 1].map((x) => ({ x, y: 0, mode: 'magnetic', cluster: 0, fixed: x === 1 }));
  expect(inspect(new Rig({ spheres: [{ x: -3, y: 0, vx: 2 }, ...pinned] })).hit.outsider).toBe('peg');
  const links = [{ kind: 'rod', a: 1, x: 3, y: 3 }];
  expect(verdictOf(inspect(headOn({}, {}, { links })).hit)).toMatch(/^Links take the difference/);
});

test.each(['mill', 'galton', 'sandpile'])(
  'in the heaps of %s, a pair’s momentum adds up as it is shown',
  (name) => {
    const rig = new Rig(presets[name]());
    rig.step(20);
    const pairs = Array.from({ length: 60 }, () => inspect(rig).hit).filter((hit) => hit.outsider === null);
    expect(pairs.length).toBeGreaterThan(10);
    for (const { parties, impulse } of pairs) {
      const gain = (axis) =>
        parties.reduce(
          (sum, { mass, before, after }) => sum + mass * (after.velocity[axis] - before.velocity[axis]),
          0,
        );
      expect(Math.hypot(gain('x'), gain('y'))).toBeLessThan(
        1e-9 * (impulse + parties[0].mass * magnitude(parties[0].before.velocity)),
      );
    }
  },
);

test('a sphere that lies on a rail is at rest before a hit along it', () => {
  const spheres = [-3, 0].map((x) => ({ x, y: -5.5, vx: -x }));
  const { hit } = inspect(new Rig({ table: { width: 20, height: 12 }, gravity: { x: 0, y: -9.8 }, spheres }));
  expect(
    sectionsOf(hit)
      .slice(0, 2)
      .map(({ rows }) => rows[0].slice(1)),
  ).toEqual([
    ['(3, 0)', '(0, 0)'],
    ['(0, 0)', '(3, 0)'],
  ]);
});

test('a hand that bears a blow is named as taking the difference', () => {
  const rig = headOn({ vx: 0.5, x: -2 }, {});
  rig.step(1);
  rig.command({ type: 'grab', id: 1 });
  const { hit } = inspect(rig);
  expect(hit.momentumChange.x).toBeCloseTo(-2, 9);
  expect(verdictOf(hit)).toMatch(/^The hand takes the difference/);
});

/** An upright dumbbell of 2 kg, with I = 0.5 kg·m². */
const dumbbell = (traits = {}) => [0, 1].map((y) => ({ x: 0, y, mode: 'magnetic', cluster: 0, ...traits }));
const cellsOf = (hit, quantity) =>
  sectionsOf(hit).map(({ rows }) => rows.find(([label]) => label === quantity)?.slice(1));

test.each([
  // 1/m = 1 + 1/2 + 0.5²/0.5, so the impulse is 2·2/2 N·s: the dumbbell gets 1 m/s and 2 rad/s.
  ['elastic', ['0', '2'], 'Kinetic energy is conserved. The part in turning goes from 0 to 1 J.'],
  // The three turn as one, with L = 2/3 kg·m²/s and I = 4/3 kg·m²: ⅔ + ⅙ J is left.
  ['magnetic', ['0', '0.5'], '1.167 J of kinetic energy is lost.'],
])(
  'hit off centre by a sphere that is %s, a cluster is one body, and the sums add up',
  (mode, spins, words) => {
    const inspection = inspect(new Rig({ spheres: [{ x: -3, y: 0, vx: 2, mode }, ...dumbbell()] }));
    const { hit } = inspection;
    expect(summaryOf(inspection)).toMatch(/^#0 meets #1’s cluster/);
    expect(sectionsOf(hit)[1].mass).toBe('2 kg');
    expect(cellsOf(hit, QUANTITIES.spin)[1]).toEqual(spins);
    expect(cellsOf(hit, QUANTITIES.momentum)[2]).toEqual(['(2, 0)', '(2, 0)']);
    expect(verdictOf(hit)).toContain(`Momentum is conserved. ${words}`);
  },
);

test.each([{}, { gravity: { x: 0.4, y: -0.3 } }, { table: { friction: 0.2 } }])(
  'a turning cluster keeps the books, with %o',
  (settings) => {
    const turning = dumbbell().map((sphere) => ({ ...sphere, vx: 2 * sphere.y - 1 }));
    const { hit } = inspect(new Rig({ ...settings, spheres: [{ x: -3, y: 0.2, vx: 2 }, ...turning] }));
    const [[before, after], [from, to]] = [QUANTITIES.momentum, QUANTITIES.energy].map(
      (each) => cellsOf(hit, each)[2],
    );
    expect([after, to]).toEqual([before, from]);
    expect(verdictOf(hit)).toMatch(/^Momentum is conserved. Kinetic energy is conserved./);
  },
);

test('a cluster that lands flat on a rail has two hits at one instant', () => {
  expect(inspect(new Rig({ spheres: dumbbell({ vx: 2 }) })).hit).toMatchObject({ b: null, outsider: 'tie' });
});

test('the ballistic pendulum’s hit keeps 6 kg·m/s, and 9 J of 90', () => {
  const { hit } = inspect(new Rig(presets.ballisticPendulum()));
  expect(sectionsOf(hit).map(({ name, mass }) => `${name} ${mass}`)).toEqual([
    'Bullet 0.2 kg',
    'Block 1.8 kg',
    'Together ',
  ]);
  expect(cellsOf(hit, QUANTITIES.momentum)[2]).toEqual(['(6, 0)', '(6, 0)']);
  expect(cellsOf(hit, QUANTITIES.energy)[2]).toEqual(['90', '9']);
  expect(verdictOf(hit)).toBe('Momentum is conserved. 81 J of kinetic energy is lost.');
});

test.each([
  [{ spheres: [] }, /at rest/],
  [{ table: { friction: 1 }, spheres: [{ x: 0, y: 0, vx: 1 }] }, /comes to rest/],
  [{ spheres: [{ x: 0, y: 0, vx: 1e-6 }] }, /next 600 s/],
])('with no collision to come, it says so and leaves the world alone', (scene, words) => {
  const rig = new Rig(scene);
  const before = rig.snapshot();
  expect(summaryOf(inspect(rig))).toMatch(words);
  expect(rig.snapshot()).toEqual(before);
});

test('a slow machine gives up the search early', () => {
  const rig = new Rig({ spheres: [{ x: 0, y: 0, vx: 1e-6 }] });
  rig.msPerReading = 50;
  expect(inspect(rig).searchedSeconds).toBeLessThan(1);
});

test('from the past it follows the recorded edits to their collision', () => {
  const rig = headOn({ vx: 0 }, {});
  rig.draw(1);
  const { time } = rig.snapshot();
  rig.command(setPart('spheres', 0, { vx: 3 }));
  rig.draw(2);
  rig.seek(0);
  expect(inspect(rig).hit.time).toBeCloseTo(time + 1, 9);
});

test('hits at the same instant are named as such, and shown one after the other', () => {
  const rig = new Rig({ spheres: [-2, 0, 2].map((x) => ({ x, y: 0, vx: -x / 2 })) });
  for (const a of [0, 1]) {
    const { hit } = inspect(rig);
    expect(hit).toMatchObject({ a, b: a + 1, outsider: 'tie', impulse: expect.closeTo(2, 9) });
    expect(hit.parties.map(({ before }) => before.velocity.x + 0)).toEqual([1 - a, 0 - a]);
    expect(verdictOf(hit)).toMatch(/this very instant/);
    expect(rig.snapshot().time).toBeCloseTo(1, 12);
  }
});

const towardWall = (wall, rest = {}) =>
  new Rig({ walls: [{ x1: 3, y1: -2, x2: 3, y2: 2, ...wall }], spheres: [{ x: 0, y: 0, vx: 2 }], ...rest });
const numbersOf = (hit) =>
  sectionsOf(hit).map(({ name, mass, rows }) => [mass ? `${name}, ${mass}` : name, ...rows[0].slice(1)]);

test.each([
  [{}, '#0 meets a wall at 1.200 s, with an impulse of 4 N·s. The normal is (1, 0).'],
  [{ role: 'gate', label: '<b>Door' }, '#0 meets the gate “<b>Door” at 1.200 s'],
  [{ role: 'piston' }, '#0 meets a locked piston at 1.200 s'],
  [{ y1: 0.3, y2: 5 }, '#0 meets the round end of a wall at 1.240 s'],
  [
    { bulge: 1 },
    '#0 meets an arc at 2.200 s, with an impulse of 4 N·s. The normal is (1, 0), along the arc’s',
  ],
])('a hit on the wall %j is explained', (wall, words) => {
  const inspection = inspect(towardWall(wall));
  expect(summaryOf(inspection)).toContain(words);
  expect(verdictOf(inspection.hit)).toBe(
    'What it hits stands still, and takes the difference in momentum. Kinetic energy is conserved.',
  );
});

test('a soft wall takes (1 − e²) of the energy', () => {
  expect(verdictOf(inspect(towardWall({ restitution: 0.5 })).hit)).toMatch(/1.5 J of kinetic energy is lost/);
});

test('a piston has its mass and its velocities, and momentum is conserved', () => {
  const { hit } = inspect(towardWall({ fixed: false, mass: 3 }));
  expect(numbersOf(hit)).toEqual([
    ['#0, 1 kg', '(2, 0)', '(-1, 0)'],
    ['Piston, 3 kg', '(0, 0)', '(1, 0)'],
    ['Together', '(2, 0)', '(2, 0)'],
  ]);
  expect(verdictOf(hit)).toBe(
    'Momentum is conserved. Kinetic energy is conserved. The piston was at rest, and #0 loses 1.5 J.',
  );
});

test('a piston that comes closer warms the sphere, and its track takes a hit on its end', () => {
  // They close at 4 m/s, so the sphere leaves at 2 − 2·(3/4)·4 = −4 m/s.
  const closing = inspect(towardWall({ fixed: false, mass: 3, vx: -2 })).hit;
  expect(verdictOf(closing)).toMatch(/coming closer, and #0 gains 6 J/);
  const glancing = inspect(towardWall({ fixed: false, mass: 3, y1: 0.3, y2: 5 })).hit;
  expect(glancing).toMatchObject({ outsider: 'track', momentumChange: { x: 0 } });
  expect(verdictOf(glancing)).toMatch(/its track takes the difference.*energy is conserved/);
});

test('a locked piston slides while a hand holds it', () => {
  const rig = towardWall({ role: 'piston', mass: 3 });
  rig.step(1);
  rig.command({ type: 'grabWall', id: 0 });
  expect(numbersOf(inspect(rig).hit)[1][0]).toBe('Piston, 3 kg');
});

test('a thermostat is no part of the hit', () => {
  const { hit } = inspect(towardWall({ fixed: false, mass: 3 }, { thermostat: 2 }));
  expect(numbersOf(hit)[0]).toEqual(['#0, 1 kg', '(2, 0)', '(-1, 0)']);
});

test('a sphere that is pocketed before it meets anything is named as the reason, and stays on the table', () => {
  const rig = towardWall({}, { zones: [{ kind: 'pocket', x: 2, y: 0, radius: 0.5 }] });
  expect(summaryOf(inspect(rig))).toMatch(/^No collision is coming: one sphere leaves the table first/);
  expect(rig.snapshot().spheres).toHaveLength(1);
});

test('a sphere that is pocketed at the very instant of its hit causes no fault', () => {
  const zones = [{ kind: 'pocket', x: 3, y: 0, width: 1, height: 1 }];
  const rig = towardWall({ thickness: 0 }, { zones });
  expect(rig.call({ type: 'runToCollision' }).type).toBe('answer');
  expect(summaryOf(rig.status.inspection)).toMatch(/at 1.250 s|leaves the table/);
});
