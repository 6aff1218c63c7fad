import { describe, expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { Rig } from './rig.ts';

const TILT = { y: -9.81 };
const hung = (kind, more = {}) => ({
  spheres: [{ x: 0, y: 0 }],
  links: [{ kind, a: 0, x: 0, y: 4 }],
  ...more,
});
const BEAM = [-2, -1, 0, 1, 2].map((x) => ({ x, y: 0, mode: 'magnetic', cluster: 0 }));
const SEESAW = { spheres: BEAM, links: [{ kind: 'rod', a: 2, x: 0, y: 0 }] };
const DOUBLE = {
  gravity: TILT,
  spheres: [
    { x: 2, y: 4 },
    { x: 4, y: 4 },
  ],
  links: [
    { kind: 'rod', a: 0, x: 0, y: 4 },
    { kind: 'rod', a: 0, b: 1 },
  ],
};

function open(scene) {
  const rig = new Rig(scene);
  rig.pause();
  return rig;
}

const place = (rig, id, x, y) => rig.command({ type: 'place', id, changes: { x, y } });
const move = (rig, ids, x, y) => rig.command({ type: 'move', selection: selectionOf(ids), by: { x, y } });
const placesOf = (rig) => rig.snapshot().spheres.map(({ x, y }) => [x, y]);
const near = (points, digits = 6) =>
  points.map((point) => point.map((value) => expect.closeTo(value, digits)));
const reopen = (rig) => rig.call({ type: 'load', source: { draft: rig.call({ type: 'draft' }).value } });

function reset(rig) {
  expect(rig.call({ type: 'reset' }).value.warnings).toEqual([]);
}

function spansOf(rig) {
  const { spheres, links } = rig.snapshot();
  return links.map((link) => {
    const [from, to] = [spheres[link.a], spheres[link.b] ?? link];
    return Math.hypot(from.x - to.x, from.y - to.y);
  });
}

describe('a linked sphere that is put somewhere', () => {
  test.each([
    ['rod', [6, -4], [2.4, 0.8]],
    ['rod', [0.6, 3.2], [2.4, 0.8]],
    ['string', [6, -4], [2.4, 0.8]],
    ['string', [0.6, 3.2], [0.6, 3.2]],
    ['spring', [6, -4], [6, -4]],
  ])('on a %s, wanted at %j, goes to %j and keeps the length', (kind, goal, expected) => {
    const rig = open(hung(kind));
    place(rig, 0, ...goal);
    expect(placesOf(rig)).toEqual(near([expected]));
    expect(rig.snapshot().links[0]).toMatchObject({ x: 0, y: 4, length: 4 });
  });

  test.each([
    { type: 'throw', id: 0, changes: { x: 6, y: -4 } },
    { type: 'putDown', id: 0, x: 6, y: -4 },
  ])('by a $type keeps its rod’s length', (command) => {
    const rig = open(hung('rod'));
    rig.command(command);
    expect(placesOf(rig)).toEqual(near([[2.4, 0.8]]));
  });

  test('stops where it would swing into another', () => {
    const rig = open(hung('rod', { spheres: [0, 2.4].map((x) => ({ x, y: x / 3 })) }));
    place(rig, 0, 2.4, 0.8);
    const [[x, y]] = placesOf(rig);
    expect(Math.hypot(x - 2.4, y - 0.8)).toBeCloseTo(1, 2);
    expect(spansOf(rig)[0]).toBeCloseTo(4, 9);
  });

  test('draws a chain along, and after play Reset has that pose', () => {
    const rig = open(DOUBLE);
    rig.step(40);
    place(rig, 1, -1, 2);
    const posed = placesOf(rig);
    expect([posed[1], spansOf(rig)]).toEqual(
      near([
        [-1, 2],
        [2, 2],
      ]),
    );
    reset(rig);
    expect(placesOf(rig)).toEqual(near(posed));
  });

  test.each([0, 5])(
    'takes its pivot along, and turns its cluster about another’s, after %d steps',
    (steps) => {
      const rig = open(SEESAW);
      rig.step(steps);
      place(rig, 2, 1, 1);
      place(rig, 4, 5, 4);
      reset(rig);
      const { spheres, links } = rig.snapshot();
      expect(links[0]).toMatchObject({ x: expect.closeTo(1, 9), y: expect.closeTo(1, 9), length: 0 });
      expect(placesOf(rig)).toEqual(
        near(
          BEAM.map(({ x }) => [1 + 0.8 * x, 1 + 0.6 * x]),
          4,
        ),
      );
      expect(new Set(spheres.map(({ cluster }) => cluster))).toEqual(new Set([spheres[0].cluster ?? 'none']));
    },
  );
});

describe('an edit of a link', () => {
  test.each(['rod', 'string'])(
    'a taut %s takes its sphere to a new length, at the angle that it starts at',
    (kind) => {
      const rig = open(hung(kind, { gravity: TILT, spheres: [{ x: 3, y: 0 }] }));
      rig.step(30);
      for (const length of [2, 7.5]) rig.command(setPart('links', 0, { length }));
      expect(spansOf(rig)[0]).toBeCloseTo(7.5, 6);
      reset(rig);
      expect(placesOf(rig)).toEqual(near([[4.5, -2]]));
    },
  );

  test('a pivot that is moved takes its cluster along, level', () => {
    const rig = open({ spheres: BEAM, links: [{ kind: 'rod', a: 0, x: -2, y: 0 }] });
    rig.command(setPart('links', 0, { x: -2, y: 3 }));
    expect(placesOf(rig)).toEqual(near(BEAM.map(({ x }) => [x, 3])));
  });

  test('a link that is moved takes its sphere along, and the start keeps its angle', () => {
    const rig = open(hung('rod', { gravity: TILT, spheres: [{ x: 3, y: 0 }] }));
    rig.step(30);
    move(rig, { links: [0] }, -2, 1);
    reset(rig);
    expect(placesOf(rig)).toEqual(near([[1, 1]]));
    expect(rig.snapshot().links[0]).toMatchObject({ x: -2, y: 5, length: 5 });
  });

  test('a table that shrinks and grows again puts a fixed end back', () => {
    const rig = open(hung('spring'));
    for (const height of [4, 12]) rig.command({ type: 'configure', changes: { table: { height } } });
    expect(rig.snapshot().links[0]).toMatchObject({ x: 0, y: 4 });
  });
});

describe('Reset', () => {
  const setLink = (id, changes) => (rig) => rig.command(setPart('links', id, changes));
  const put = (x, y) => (rig) => place(rig, 1, x, y);

  test.each([
    ['a sphere', [put(-3, 5), put(1, 2)]],
    ['a fixed end', [setLink(0, { x: 8, y: 0 }), setLink(0, { x: 0, y: 4 })]],
    ['a length', [setLink(0, { length: 7 }), setLink(0, { length: 2 })]],
  ])('has the pose that two changes of %s in a row have left, before any play', (_, edits) => {
    const rig = open(DOUBLE);
    for (const edit of edits) edit(rig);
    const posed = placesOf(rig);
    reset(rig);
    expect(placesOf(rig)).toEqual(near(posed));
  });

  test('has a sphere on its pivot that was moved only for having stuck to another', () => {
    const rig = open({
      spheres: [
        { x: -3, y: 0, vx: 4, mode: 'magnetic' },
        { x: 0, y: 0, mode: 'magnetic' },
        { x: 5, y: 4 },
      ],
      links: [{ kind: 'rod', a: 1, x: 0, y: 0 }],
    });
    rig.step(60);
    move(rig, { spheres: [0, 2] }, 0, -2);
    reset(rig);
    expect(spansOf(rig)[0]).toBeCloseTo(0, 3);
  });
});

describe.each([0, 10])('after %d steps, a rod is still met, now and at Reset,', (steps) => {
  const PEG = { x: 0, y: 0, fixed: true };
  const PAIR = { spheres: [-2, 2].map((x) => ({ x, y: 0, vy: 1 })), links: [{ kind: 'rod', a: 0, b: 1 }] };
  const OVER_PEG = hung('rod', { spheres: [0, -4].map((y) => ({ x: 0, y, fixed: y < 0 })) });
  const BESIDE_PEG = { spheres: [{ x: 1.1, y: 0 }, PEG], links: [{ kind: 'rod', a: 0, x: 1.1, y: 0 }] };

  test.each([
    ['if it grows too long to hang plumb', hung('rod'), setPart('links', 0, { length: 11 }), 11],
    ['if it is on a peg, and grows', hung('rod', { spheres: [PEG] }), setPart('links', 0, { length: 6 }), 6],
    [
      'if it is on a peg, and its end moves',
      hung('rod', { spheres: [PEG] }),
      setPart('links', 0, { y: 1 }),
      4,
    ],
    ['if its spheres are stuck together', PAIR, { type: 'stick', ids: [0, 1] }, 1],
    ['if its sphere is stuck to a peg', OVER_PEG, { type: 'stick', ids: [0, 1] }, 7],
    ['if a peg grows into its sphere', BESIDE_PEG, setPart('spheres', 1, { radius: 2 }), 0],
  ])('%s', (_, scene, command, length) => {
    const rig = open(scene);
    rig.step(steps);
    rig.command(command);
    for (const next of [reset, () => undefined]) {
      expect([[spansOf(rig)[0], rig.snapshot().links[0].length]]).toEqual(near([[length, length]], 3));
      next(rig);
    }
  });
});

describe('a link that is made after play', () => {
  const FALLING = { gravity: TILT, spheres: [{ x: 0, y: 5 }] };

  test.each(['rod', 'string', 'spring'])('a %s starts as it was made', (kind) => {
    const rig = open(FALLING);
    rig.step(60);
    rig.command(addPart('links', { kind, a: 0, x: 3, y: 4 }));
    const [made, { links }] = [placesOf(rig), rig.snapshot()];
    rig.step(10);
    reopen(rig);
    reset(rig);
    expect(placesOf(rig)).toEqual(near(made));
    expect(rig.snapshot().links).toEqual(links);
  });

  test('a pin finds a sphere that has moved on', () => {
    const rig = open(FALLING);
    rig.step(60);
    rig.command(addPart('links', { kind: 'rod', a: 0, x: 0, y: 1, length: 0 }));
    reset(rig);
    const y = expect.closeTo(5 - 9.81 / 2, 6);
    expect(rig.snapshot()).toMatchObject({ spheres: [{ y }], links: [{ y }] });
  });

  test('links that only the run or only the set-up has leave the others their ids, through a draft', () => {
    const rig = open({
      spheres: [
        { x: -5, y: 0, vx: -9 },
        { x: 5, y: 0 },
      ],
      links: [{ kind: 'string', a: 0, x: -6, y: 0, length: 9, label: 'pocketed' }],
      zones: [
        { kind: 'pocket', x: -7, y: 0, radius: 1 },
        { kind: 'source', x: 0, y: 4, radius: 1, rate: 5, limit: 3 },
      ],
    });
    rig.step(30);
    rig.command(addPart('links', { kind: 'rod', a: 1, b: 2, label: 'poured' }));
    rig.command(addPart('links', { kind: 'rod', a: 1, x: 5, y: 3, label: 'kept' }));
    reopen(rig);
    rig.command(setPart('links', 2, { label: 'renamed' }));
    rig.command(removePart('links', 1));
    const [added] = rig.command(addPart('links', { kind: 'spring', a: 1, x: 5, y: -3 })).value;
    rig.command(setPart('links', added, { label: 'new' }));
    const labels = () => rig.snapshot().links.map(({ label }) => label);
    expect(labels()).toEqual(['renamed', 'new']);
    reset(rig);
    expect(labels()).toEqual(['pocketed', 'renamed', 'new']);
  });
});

test('a copy has the links whose spheres it has, whatever ids were given out since it was planned', () => {
  const rig = open(DOUBLE);
  rig.step(10);
  const plan = (ids) => rig.call({ type: 'planCopies', source: selectionOf(ids) }).value;
  expect(plan({ spheres: [1] }).parts.links).toEqual([]);
  const command = plan({ links: [1] });
  rig.command(addPart('spheres', { x: -8, y: -4 }));
  rig.command(command);
  for (const next of [reset, () => undefined]) {
    const ends = rig.snapshot().links.map(({ a, b }) => [a, b]);
    expect(ends.slice(2)).toEqual([
      [3, undefined],
      [3, 4],
    ]);
    expect([spansOf(rig)]).toEqual(near([[2, 2, 2, 2]], 3));
    next(rig);
  }
});

describe('what the panel is told of a selected link', () => {
  const selected = (rig) => {
    rig.notify({ type: 'select', selection: selectionOf({ links: [0] }), serial: 1 });
    return rig.status.selected;
  };

  test.each(['rod', 'string'])('a %s bears its weight before any step, and a new one at once', (kind) => {
    const rig = open(hung(kind, { gravity: TILT }));
    expect(selected(rig).first.links.tension).toBeCloseTo(9.81, 6);
    rig.command(setPart('spheres', 0, { mass: 5 }));
    expect(selected(rig).first.links.tension).toBeCloseTo(49.05, 6);
    expect(rig.sent('frame').at(-1).packet.tensions[0]).toBeCloseTo(49.05, 4);
    expect(rig.status.time).toBe(0);
  });

  test.each([100, 1e4, 1e6, 1e13])(
    'a spring of %d N/m beside a rod reads as Hooke’s law says',
    (stiffness) => {
      const rig = open({
        spheres: [0, 3].map((x) => ({ x, y: 0 })),
        links: [
          { kind: 'spring', a: 0, x: 0, y: 2, length: 1.9, stiffness },
          { kind: 'rod', a: 1, x: 3, y: 2 },
        ],
      });
      expect(selected(rig).first.links.tension / stiffness).toBeCloseTo(0.1, 12);
      expect(rig.sent('frame').at(-1).packet.tensions[0] / stiffness).toBeCloseTo(0.1, 7);
    },
  );

  test('lengths that cannot all be met are named, paused or running, until they can be', () => {
    const links = [-3, 3].map((x) => ({ kind: 'rod', a: 0, x, y: 4 }));
    const rig = open({ gravity: TILT, spheres: [{ x: 0, y: 0 }], links });
    expect(selected(rig).unmet).toBeNull();
    rig.command(setPart('links', 1, { length: 0.5 }));
    for (const steps of [0, 60]) {
      rig.step(steps);
      const { link, span } = selected(rig).unmet;
      expect(span).toBeCloseTo(spansOf(rig)[link.id], 9);
      expect(span).toBeGreaterThan(1.01 * link.length);
    }
    rig.command(setPart('links', 1, { kind: 'string', length: 9 }));
    rig.step(30);
    expect(selected(rig).unmet).toBeNull();
  });
});

test('the table’s collision mode leaves a pinned plank whole, and Mixed brings the others’ modes back', () => {
  const masses = ['elastic', 'inelastic'].map((mode, at) => ({ x: 4 * at - 2, y: 1, mode }));
  const rig = open({ ...SEESAW, spheres: [...BEAM, ...masses] });
  const modes = () => rig.snapshot().spheres.map(({ mode }) => mode);
  const plank = BEAM.map(() => 'magnetic');
  for (const mode of ['inelastic', 'elastic']) {
    rig.command({ type: 'setAllModes', mode });
    expect([rig.status.census.mode, ...modes()]).toEqual([mode, ...plank, mode, mode]);
  }
  rig.command({ type: 'setAllModes', mode: 'mixed' });
  reset(rig);
  expect(modes()).toEqual([...plank, 'elastic', 'inelastic']);
  expect(rig.snapshot().spheres.filter(({ cluster }) => cluster === 0)).toHaveLength(BEAM.length);
});
