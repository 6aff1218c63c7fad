import { describe, expect, test } from 'vitest';
import { perform } from '../../src/document/history/entry.ts';
import { addGame } from '../../src/document/history/game.ts';
import { notesOf } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import { POOL_RULES } from '../../src/features/pool/table-rules.ts';
import { fromPolar } from '../../src/formats/polar.ts';
import { presets } from '../../src/presets/index.ts';
import { DIAMOND } from '../../src/presets/pool-table.ts';
import { MARKS, TRICKS } from '../../src/presets/trick-shots.ts';

addGame(POOL_RULES);

const FRAME = 1 / 60;
/** Seconds. Long steps make a sweep four times as fast. */
const LONG_STEP = 1;

const numberOf = (title: string) => TRICKS.findIndex((trick) => trick.title === title) + 1;
const sceneOf = (title: string) => presets.trickShot({ seed: numberOf(title) });
const tableFor = (title: string) => new World(sceneOf(title));

/** Plays a shot on a copy of the table, until it is judged. The angle is in degrees. `contacts` lacks the last step. */
function play(start: World, { angle, speed, side = 0, height = 0 }, seconds = LONG_STEP) {
  const world = start.clone();
  perform(world, {
    type: 'shoot',
    id: 0,
    velocity: fromPolar({ size: speed, angle }),
    tip: { side, height },
  });
  let contacts = [];
  for (let { shot } = notesOf(world).game; shot; { shot } = notesOf(world).game) {
    contacts = shot.contacts;
    perform(world, { type: 'step', seconds });
  }
  const { trick, pocketed } = notesOf(world).game;
  return { ...trick, pocketed, contacts, world };
}

/** Each trick's solution, and how far any one thing may be out either way: degrees, a share of the speed, and the tip. */
const SOLUTIONS = {
  Bank: [{ angle: 54.8, speed: 3.5 }, [0.5, 0.3, 0.09]],
  Kick: [{ angle: 75.7, speed: 1.65 }, [0.9, 0.15, 0.05]],
  Combination: [{ angle: 169.3, speed: 1.5 }, [0.7, 0.3, 0.25]],
  Carom: [{ angle: 3.6, speed: 1.4 }, [1, 0.25, 0.3]],
  'Stop shot': [{ angle: -135, speed: 2.2, height: -0.2 }, [0.5, 0.2, 0.09]],
  Follow: [{ angle: -24.2, speed: 1.6, height: 0.4 }, [0.6, 0.25, 0.09]],
  Draw: [{ angle: 104.8, speed: 2.15, height: -0.44 }, [0.5, 0.2, 0.05]],
  Throw: [{ angle: -159.8, speed: 3 }, [1.2, 0.15, 0.08]],
  Side: [{ angle: -90.7, speed: 1.8, side: 0.43 }, [0.9, 0.15, 0.06]],
  Butterfly: [{ angle: 0, speed: 5 }, [0.8, 0.3, 0.4]],
};

/** The solution with errors in angle, speed, side and height, each as a share of its tolerance. */
function withErrors(title: string, errors: number[]) {
  const [{ angle, speed, side = 0, height = 0 }, [degrees, share, tip]] = SOLUTIONS[title];
  return {
    angle: angle + errors[0] * degrees,
    speed: speed * (1 + errors[1] * share),
    side: side + errors[2] * tip,
    height: height + errors[3] * tip,
  };
}

const count = (length: number) => Array.from({ length }, (_, index) => index);
const range = (from: number, to: number, gap: number) =>
  count(Math.round((to - from) / gap) + 1).map((index) => from + index * gap);
const ONE_ERROR = [1, 0.5, -0.5, -1].flatMap((size) =>
  count(4).map((wrong) => count(4).map((index) => (index === wrong ? size : 0))),
);
const ALL_ERRORS = count(16).map((signs) => count(4).map((bit) => ((signs >> bit) & 1 ? 1 / 3 : -1 / 3)));

describe.each(TRICKS.map((trick, index) => ({ ...trick, number: index + 1 })))('$title', (trick) => {
  const { title, goal, number } = trick;
  const missesAmong = (errors: number[][]) => {
    const table = tableFor(title);
    return errors.map((each) => withErrors(title, each)).filter((shot) => !play(table, shot).isMade);
  };

  test('has a goal of one line, which speaks of just the marks on the table', () => {
    const { zones, spheres, game } = sceneOf(title);
    expect(goal.length).toBeLessThanOrEqual(80);
    expect(goal).not.toMatch(/\b(left|right|top|bottom)\b/);
    expect(zones.flatMap(({ label }) => label ?? [])).toEqual(
      Object.values(MARKS).filter((mark) => goal.includes(` ${mark.toLowerCase()}`)),
    );
    expect(spheres[0].label).toBe('Cue');
    expect(game).toEqual({ shots: 0, pocketed: [], trick: { number } });
  });

  test('is made by its solution', () => {
    const { world } = play(tableFor(title), SOLUTIONS[title][0], FRAME);
    expect(notesOf(world).game.trick).toEqual({ number, isMade: true });
  });

  test('is made with any one thing out by its tolerance', () => {
    expect(missesAmong(ONE_ERROR)).toEqual([]);
  });

  test('is made with all four out at once by a third of that', () => {
    expect(missesAmong(ALL_ERRORS)).toEqual([]);
  });
});

test.each([
  [11, 1],
  [0, 10],
  [-1, 9],
  [Number.MAX_SAFE_INTEGER, 1],
  [Number.MIN_SAFE_INTEGER, 9],
])('the seed %i wraps round to trick %i', (seed, number) => {
  expect(presets.trickShot({ seed })).toEqual(presets.trickShot({ seed: number }));
});

test.each([
  ['Bank', { angle: 180, speed: 0.3 }, 'The cue ball has to hit the 1.'],
  ['Bank', { angle: 63.4, speed: 1 }, 'The 1 did not drop.'],
  ['Bank', { angle: -63.4, speed: 1.5 }, 'Scratch: the cue ball dropped.'],
  ['Kick', { angle: -52, speed: 0.6 }, 'The cue ball has to hit the 2 before the 12.'],
  ['Combination', { angle: 145.3, speed: 0.7 }, 'The cue ball has to hit the 3 before the 9.'],
  ['Combination', { angle: 161.6, speed: 0.8 }, 'The 3 has to hit the 9.'],
  ['Carom', { angle: 24.4, speed: 0.8 }, 'The cue ball has to hit the 4 before the 9.'],
  ['Carom', { angle: -5.4, speed: 1.5 }, 'The cue ball has to hit the 9, but the 4 did.'],
  ['Stop shot', { angle: -135, speed: 1.2 }, 'The cue ball has to stop in the ring.'],
  ['Follow', { angle: -24.2, speed: 1.6 }, 'The cue ball has to hit the 7.'],
  ['Draw', { angle: 104.8, speed: 2.3 }, 'The cue ball has to hit the 8.'],
  ['Throw', { angle: -157.2, speed: 1.5 }, 'The 10 did not drop.'],
  ['Side', { angle: -90.7, speed: 0.8 }, 'The cue ball has to hit the 1.'],
  ['Butterfly', { angle: 0, speed: 2 }, 'The 1 did not drop.'],
])('%s is missed by %j: %s', (title, shot, miss) => {
  expect(play(tableFor(title), shot)).toMatchObject({ number: numberOf(title), isMade: false, miss });
});

describe('the route counts', () => {
  /** The bank's table, with its two balls in line along y at this x, in diamonds. */
  function linedUp(x: number) {
    const world = tableFor('Bank');
    world.set(0, { x: x * DIAMOND, y: 0 });
    world.set(1, { x: x * DIAMOND, y: -DIAMOND });
    return world;
  }

  test.each([
    ['cleanly', 0, false],
    ['off a jaw', 0.12, true],
  ])('a ball that is potted %s is no bank', (_, x, touchesJaw) => {
    const { miss, contacts } = play(linedUp(x), { angle: -90, speed: 2, height: -0.1 }, FRAME);
    expect(contacts.some(({ ball, meets }) => ball === 1 && meets === 'cushion')).toBe(touchesJaw);
    expect(miss).toBe('The 1 has to come off a cushion.');
  });

  test('nor is one that brushes the cushion beside its pocket', () => {
    // The bank, with the throw's target in a corner.
    const table = new World({ ...sceneOf('Bank'), zones: sceneOf('Throw').zones });
    table.set(0, { x: -2 * DIAMOND, y: -1.8 * DIAMOND });
    table.set(1, { x: -3 * DIAMOND, y: -1.87 * DIAMOND });
    const { miss, contacts } = play(table, { angle: -177, speed: 1.5, height: -0.2 }, FRAME);
    const { other } = contacts.find(({ ball, meets }) => ball === 1 && meets === 'cushion');
    expect(table.walls()[other]).toSatisfy(({ x1, x2 }) => Math.abs(x2 - x1) > 1);
    expect(miss).toBe('The 1 has to come off a cushion.');
  });

  test('a ball in another pocket is a miss', () => {
    const world = linedUp(0);
    world.set(1, { y: DIAMOND });
    expect(play(world, { angle: 90, speed: 2, height: -0.1 }).miss).toBe(
      'The 1 dropped in the wrong pocket.',
    );
  });

  test('a kick needs its cushion even with the stripes erased', () => {
    const world = tableFor('Kick');
    for (const id of [2, 3, 4, 5, 6]) world.remove(id);
    expect(play(world, { angle: -51.8, speed: 0.8 }).miss).toBe('The cue ball has to come off a cushion.');
  });

  test('a kick off more cushions than one is a miss', () => {
    expect(play(tableFor('Kick'), { angle: 69, speed: 2.5 }).miss).toBe(
      'The cue ball came off 2 cushions, not 1.',
    );
  });

  test('so is a bank where the goal allows no cushion', () => {
    expect(play(tableFor('Draw'), { angle: 86, speed: 3 }).miss).toBe(
      'The 7 has to get there without a cushion.',
    );
  });

  test('a second shot makes no trick', () => {
    const { world } = play(tableFor('Butterfly'), { angle: 0, speed: 0.1 });
    const { pocketed, miss } = play(world, SOLUTIONS.Butterfly[0]);
    expect(pocketed).toHaveLength(6);
    expect(miss).toBe('A trick has to be made in one shot.');
  });
});

describe('without the spin that its goal names', () => {
  const SPEEDS = [1, 1.6, 2.4, 4];
  const madeAmong = (table: World, angles: number[], tips: object[]) =>
    angles
      .flatMap((angle) => SPEEDS.flatMap((speed) => tips.map((tip) => ({ angle, speed, ...tip }))))
      .filter((shot) => play(table, shot).isMade);

  // The angles are those that pot the first ball, or leave the lane. The last tip shows that the sweep is fine enough.
  test.each([
    ['Follow', range(-26, -22, 0.5), [{}, { side: 0.5 }, { side: -0.5 }], { height: 0.4 }],
    ['Draw', range(102, 107, 1), [{}, { side: 0.5 }, { height: 0.5 }], { height: -0.5 }],
    ['Side', range(-97, -83, 1.5), [{}, { height: 0.5 }, { height: -0.5 }], { side: 0.45 }],
  ])('%s cannot be made', (title, angles, plainTips, spinningTip) => {
    expect(madeAmong(tableFor(title), angles, plainTips)).toEqual([]);
    expect(madeAmong(tableFor(title), angles, [spinningTip])).not.toEqual([]);
  });

  test('Throw cannot be made with balls that have no grip', () => {
    const [table, angles] = [tableFor('Throw'), range(-162, -152, 1)];
    expect(madeAmong(table, angles, [{}])).not.toEqual([]);
    for (const id of table.ids()) table.set(id, { contactFriction: 0 });
    expect(madeAmong(table, angles, [{}])).toEqual([]);
  });
});

describe('an edited file is judged a miss', () => {
  const scene = sceneOf('Stop shot');
  const without = (mark: string) => ({ zones: scene.zones.filter(({ label }) => label !== mark) });

  test.each([
    ['an unknown trick', { game: { ...scene.game, trick: { number: 99 } } }, 'There is no trick 99.'],
    ['no object ball', { spheres: scene.spheres.slice(0, 1), zones: [] }, 'The cue ball has to hit the 5.'],
    ['no ring', without(MARKS.ring), 'The cue ball has to stop in the ring.'],
    ['no target', without(MARKS.pocket), 'The 5 did not drop.'],
  ])('with %s', (_, changes, miss) => {
    const world = new World({ ...scene, ...changes });
    expect(play(world, SOLUTIONS['Stop shot'][0])).toMatchObject({ isMade: false, miss });
  });
});
