import { describe, expect, test } from 'vitest';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { perform } from '../../src/document/history/entry.ts';
import { World } from '../../src/engine/world.ts';
import { layoutOf } from '../../src/features/pool/computer/layout.ts';
import { SKILLS } from '../../src/features/pool/computer/levels.ts';
import { potsIn } from '../../src/features/pool/computer/pots.ts';
import { think, WORK_PER_SLICE } from '../../src/features/pool/computer/think.ts';
import { LONGEST_THOUGHT_MS } from '../../src/features/pool/computer/worker.ts';
import { presets } from '../../src/presets/index.ts';
import { headSpotOn, POOL_TABLE, POOL_VIEW, poolBall, poolTable } from '../../src/presets/pool-table.ts';
import { distance, magnitude } from '../../src/scene/vector.ts';
import { LEVELS } from '../../src/scene/view.ts';
import { computer, finish, play } from '../bench/pool-match.ts';
import { Rig } from './rig.ts';

/** Player 0 is to shoot, and has the solids. `places` are by the balls' numbers. */
function position(places, game = {}, changes = {}) {
  const spheres = Object.entries(places).map(([number, [x, y]]) => poolBall(Number(number), { x, y }));
  const eightBall = { turn: 0, isBreak: false, inHand: false, solids: 0, ...game };
  const scene = poolTable();
  return {
    ...scene,
    view: POOL_VIEW,
    spheres,
    game: { shots: 1, pocketed: [], eightBall },
    ...changes,
    table: { ...scene.table, ...changes.table },
  };
}

/** The level's shot from a scene. Each count of shots gives the arm another error. */
function shotFrom(scene, level, shots = 1) {
  const world = new World({ ...scene, game: { ...scene.game, shots } });
  const plan = computer(level)(world);
  return { plan, world, game: play(world, plan) };
}

const shotsFrom = (scene, level, count) =>
  Array.from({ length: count }, (_, at) => shotFrom(scene, level, at));
const potsOf = (shots) => shots.filter(({ game }) => game.turn === 0).length;

const FAR_BALLS = { 8: [-1, -0.4], 9: [-1, 0.4] };
/** The 1 lies before a side pocket. */
const EASY_POT = { 0: [0, 0.15], 1: [0, 0.45], ...FAR_BALLS };
const LONG_CUT = { 0: [0, 0.1], 1: [0.7, 0.2], ...FAR_BALLS };
/** Two stripes hide the 1. */
const SNOOKER = { 0: [-0.7, 0], 1: [-0.1, 0], 8: [1, 0.3], 9: [-0.4, 0.03], 10: [-0.4, -0.03] };

describe('the choice of a shot', () => {
  test.each(LEVELS)('%s makes an easy straight pot, at a gentle speed', (level) => {
    const { plan, game } = shotFrom(position(EASY_POT), level);
    expect(game.last).toEqual({ player: 0, firstHit: 1, potted: [1] });
    expect(plan.putDown).toBeUndefined();
    expect(magnitude(plan.shot.velocity)).toBeLessThan(3);
  });

  test('the best level makes a long cut, which the weakest mostly misses, with no spin and no foul', () => {
    expect(potsOf(shotsFrom(position(LONG_CUT), 'hard', 3))).toBe(3);
    const shots = shotsFrom(position(LONG_CUT), 'easy', 8);
    expect(potsOf(shots)).toBeLessThan(5);
    expect(shots.filter(({ plan, game }) => plan.shot.tip || game.last.firstHit !== 1)).toEqual([]);
  });

  test('the aim allows for throw, even between balls that cling', () => {
    const scene = position(LONG_CUT);
    const spheres = scene.spheres.map((ball) => ({ ...ball, contactFriction: 0.15 }));
    expect(shotFrom({ ...scene, spheres }, 'hard').game.last.potted).toEqual([1]);
  });

  test('the best level draws back for its next ball', () => {
    const { plan, world, game } = shotFrom(position({ 0: [0, 0.1], 1: [0, 0.35], 8: [0.7, -0.55] }), 'hard');
    expect(game.last.potted).toEqual([1]);
    expect(plan.shot.tip.height).toBeLessThan(0);
    expect(world.get(0).y).toBeLessThan(0);
  });

  test('with no pot, the best level leaves a poor one', () => {
    const scene = position({ 0: [-0.5, 0], 1: [-1.24, 0], 8: [0.9, 0], 9: [0, 0.3] });
    const { world, game } = shotFrom(scene, 'hard');
    expect(game).toMatchObject({ turn: 1, inHand: false });
    expect(potsIn(layoutOf(world, game), SKILLS.medium.aimError)[0]?.chance ?? 0).toBeLessThan(0.3);
  });

  test.each(LEVELS)('%s leaves alone a ball that would knock the 8 in', (level) => {
    const { game } = shotFrom(position({ 0: [0, 0], 1: [0, 0.4], 8: [0, 0.6], 2: [0.7, -0.3] }), level);
    expect(game.winner).toBeUndefined();
    expect(game.last.foul).toBeUndefined();
  });

  test.each(LEVELS)('%s uses ball in hand to get out of a snooker and win', (level) => {
    const { plan, game } = shotFrom(
      position({ 0: [-1, 0], 9: [-0.9, 0], 8: [1.1, 0.48] }, { inHand: true }),
      level,
    );
    expect(plan.putDown).toMatchObject({ type: 'putDown', id: 0 });
    expect(game.winner).toBe(0);
  });

  test.each(['medium', 'hard'])('%s kicks off a cushion when it is snookered', (level) => {
    const { game } = shotFrom(position(SNOOKER), level);
    expect(game.last.firstHit).toBe(1);
    expect(game.last.foul).toBeUndefined();
  });

  test.each(LEVELS)('%s breaks hard from behind the head string', (level) => {
    const world = new World(presets.eightBall());
    const plan = computer(level)(world);
    expect(plan.putDown.x).toBeLessThan(headSpotOn(POOL_TABLE.width));
    expect(magnitude(plan.shot.velocity)).toBeGreaterThan(4);
    expect(play(world, plan).last.firstHit).toBeDefined();
  });

  test('a wall along the head string does not push the break in front of it', () => {
    const scene = presets.eightBall();
    const wall = { x1: -0.75, y1: -0.5, x2: -0.75, y2: 0.5, thickness: 0.2 };
    const spheres = scene.spheres.with(0, poolBall(0, { x: 0, y: 0 }));
    const world = new World({ ...scene, spheres, walls: [...scene.walls, wall] });
    perform(world, computer('easy', 1)(world).putDown);
    expect(world.get(0).x).toBeLessThan(headSpotOn(POOL_TABLE.width));
  });
});

describe('odd tables', () => {
  const hits = {
    'a cloth with no hold': position(EASY_POT, {}, { table: { slidingFriction: 0 } }),
    'a cloth with no friction': position(EASY_POT, {}, { table: { friction: 0, slidingFriction: 0 } }),
    'a heavy cloth': position(EASY_POT, {}, { table: { friction: 5, slidingFriction: 10 } }),
    'no pockets': position(EASY_POT, {}, { zones: [] }),
    'a larger table with bare rails': position(EASY_POT, {}, { table: { width: 6, height: 3 }, walls: [] }),
    'a wall in the way': position(
      LONG_CUT,
      {},
      {
        walls: [...poolTable().walls, { x1: 0.35, y1: 0, x2: 0.35, y2: 0.3, thickness: 0.02 }],
      },
    ),
    'its ball frozen to the cue ball': position({ ...EASY_POT, 1: [0.05715, 0.15] }),
    "the other's ball frozen to the cue ball": position({ ...LONG_CUT, 9: [0.05715, 0.1] }),
  };

  test.each(Object.keys(hits))('it hits its ball with %s', (name) => {
    expect(shotFrom(hits[name], 'medium').game.last.firstHit).toBe(1);
  });

  test.each([{}, { inHand: true }, { inHand: true, isBreak: true }])(
    'it shoots with no ball to hit: %o',
    (game) => {
      const { plan } = shotFrom(position({ 0: [0, 0] }, game), 'hard');
      expect(magnitude(plan.shot.velocity)).toBeGreaterThan(0);
    },
  );
});

describe('thinking', () => {
  test('the same position gives the same plan at any time, and the world is left alone', () => {
    const world = new World(position(LONG_CUT));
    const before = world.toScene();
    const plan = computer('medium')(world);
    expect(world.toScene()).toEqual(before);
    expect(computer('medium')(world)).toEqual(plan);
    perform(world, { type: 'step', seconds: 3 });
    expect(distance(computer('medium')(world).shot.velocity, plan.shot.velocity)).toBeLessThan(1e-9);
  });

  test('the work comes in short slices', () => {
    const slices = [];
    finish(think(new World(presets.eightBall()), 'hard'), (work) => slices.push(work));
    expect(slices.length).toBeGreaterThan(5);
    expect(Math.max(...slices)).toBeLessThan(2 * WORK_PER_SLICE);
  });
});

describe('the call planShot', () => {
  const answersOf = (rig) => rig.sent('answer').length + rig.sent('refusal').length;

  /** The replies to the call and to all that `meanwhile` asks, the latest last. */
  async function ask(rig, meanwhile = () => {}) {
    const before = rig.messages.length;
    rig.call({ type: 'planShot', level: 'medium' });
    meanwhile();
    rig.idle(2 * LONGEST_THOUGHT_MS);
    await Promise.resolve();
    return rig.messages.slice(before).filter(({ type }) => type === 'answer' || type === 'refusal');
  }

  test('it answers with the plan while time passes, and changes nothing', async () => {
    const scene = position(LONG_CUT);
    const rig = new Rig(scene);
    const { edits } = rig.status;
    rig.msPerReading = 1;
    const [{ value }] = await ask(rig, () => rig.draw(0.5));
    expect(value).toEqual(computer('medium')(new World(scene)));
    expect(rig.status.time).toBeGreaterThan(0.3);
    expect(rig.status.edits).toBe(edits);
  });

  test('it has every tick that the steps leave, and not just one in each step', async () => {
    const rig = new Rig(position(LONG_CUT));
    rig.notify({ type: 'watching', watching: true });
    const before = answersOf(rig);
    rig.call({ type: 'planShot', level: 'medium' });
    rig.idle(10);
    await Promise.resolve();
    expect(answersOf(rig)).toBe(before + 1);
  });

  test('a slow machine settles for the best shot so far', async () => {
    const rig = new Rig(position(LONG_CUT));
    rig.msPerReading = 100;
    const before = answersOf(rig);
    rig.call({ type: 'planShot', level: 'hard' });
    rig.idle(LONGEST_THOUGHT_MS + 500);
    await Promise.resolve();
    expect(answersOf(rig)).toBe(before + 1);
    expect(play(new World(position(LONG_CUT)), rig.sent('answer').at(-1).value).last.firstHit).toBe(1);
  });

  test.each([
    ['practice', presets.pool()],
    ['a scene that is no pool', { spheres: [poolBall(0, { x: 0, y: 0 })] }],
    ['a game that is over', position(EASY_POT, { winner: 1 })],
    ['a table with no cue ball', position(FAR_BALLS)],
  ])('there is no plan in %s', async (_, scene) => {
    expect(await ask(new Rig(scene))).toMatchObject([{ value: null }]);
  });

  test('there is no plan while a shot is in play', async () => {
    const rig = new Rig(position(EASY_POT));
    rig.command({ type: 'shoot', id: 0, velocity: { x: 1, y: 0 } });
    expect(await ask(rig)).toMatchObject([{ value: null }]);
  });

  test.each([
    ['a ball moved by hand', (rig) => rig.command({ type: 'place', id: 1, changes: { x: 0.5 } })],
    ['a load', (rig) => rig.call({ type: 'load', source: { scene: position(LONG_CUT) } })],
    ['a reset', (rig) => rig.call({ type: 'reset' })],
    ['a rewind', (rig) => rig.seek(0)],
  ])('%s ends the thought', async (_, interrupt) => {
    const rig = new Rig(position(LONG_CUT));
    rig.step(5);
    expect((await ask(rig, () => interrupt(rig))).at(-1)).toMatchObject({ type: 'answer', value: null });
  });

  test('a second call takes the place of the first', async () => {
    const rig = new Rig(position(LONG_CUT));
    const replies = await ask(rig, () => rig.call({ type: 'planShot', level: 'easy' }));
    expect(replies).toMatchObject([{ value: null }, { value: { shot: { type: 'shoot' } } }]);
  });

  test('a cue ball that cannot be shot is a refusal, and no fault', async () => {
    const rig = new Rig(position(EASY_POT));
    rig.command(setPart('spheres', 0, { fixed: true }));
    expect(await ask(rig)).toMatchObject([{ type: 'refusal', message: 'A peg cannot be shot' }]);
    expect(rig.sent('fault')).toEqual([]);
  });
});
