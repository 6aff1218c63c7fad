import { describe, expect, test } from 'vitest';
import { select } from '../../src/editor/state/selection.ts';
import { isShootable } from '../../src/editor/state/state.ts';
import { CENTRE, Cue, powerAt, speedAt, usualTopSpeed } from '../../src/features/aim/cue.ts';
import { AimKeys } from '../../src/features/aim/keys.ts';
import { Pull } from '../../src/features/aim/pull.ts';
import { hasStandingCue, Stance } from '../../src/features/aim/stance.ts';
import { describeForecast, describeStroke } from '../../src/features/aim/words.ts';
import { followTurn } from '../../src/features/pool/turn.ts';
import { presets } from '../../src/presets/index.ts';
import { mayPress } from './keys.ts';
import { Tab } from './tab.ts';

const PHONE = { width: 390, height: 844 };

function pulled(disc, ...path) {
  const pull = new Pull({ x: disc.x, y: disc.y });
  for (const [x, y, isFine = false] of path) pull.follow({ x, y }, isFine);
  return pull;
}

describe('a pull', () => {
  const disc = { x: 195, y: 400, radius: 5 };

  test('has no power on the sphere, and more the further it goes', () => {
    const powers = [410, 420, 500, 580, 700, 405].map((y) => pulled(disc, [195, y]).power(disc, PHONE));
    expect([powers[0], powers[4], powers[5]]).toEqual([null, 1, null]);
    expect(powers[1]).toBeLessThan(0.1);
    expect(powers[1] < powers[2] && powers[2] < powers[3] && powers[3] < 1).toBe(true);
  });

  test.each([
    [20, 400, 3, 400],
    [372, 400, 387, 410],
    [20, 824, 3, 841],
  ])('from (%i, %i), reaches full power before the edge of a phone', (x, y, ...to) => {
    const ball = { x, y, radius: 4 };
    expect(pulled(ball, to).power(ball, PHONE)).toBe(1);
    expect(pulled(ball, to, [x, y]).power(ball, PHONE)).toBeNull();
  });

  test('moves a tenth as far with Shift, and stays there when Shift is let go', () => {
    const { grip } = pulled(disc, [195, 500], [225, 500, true], [225, 500]);
    expect([grip.x, grip.y]).toEqual([198, 500]);
  });

  test('moves a tenth as far near where a finger has rested, and catches up with it without a jump', () => {
    const pull = pulled(disc, [195, 500]);
    pull.steady();
    const grips = Array.from({ length: 80 }, (_, moved) => {
      pull.follow({ x: 195 + moved, y: 500 }, false);
      return pull.grip.x - 195;
    });
    expect([grips[20], grips[79], pull.steadiedAt]).toEqual([2, 79, null]);
    expect(Math.max(...grips.slice(1).map((grip, at) => Math.abs(grip - grips[at])))).toBeLessThan(3);
  });
});

/** The page's logic, with the spheres as a snapshot has them in place of the picture's. */
async function aimingAt(source) {
  const tab = await Tab.open();
  await tab.scenes.open(source);
  const { spheres: all } = await tab.scenes.snapshot();
  const spheres = {
    count: all.length,
    ids: Int32Array.from(all.keys()),
    fixed: all.map(({ fixed }) => Number(fixed)),
    radius: all.map(({ radius }) => radius),
    labels: new Map(all.flatMap(({ label }, id) => (label ? [[id, label]] : []))),
    x: (index) => all[index].x,
    y: (index) => all[index].y,
    at: (index) => (index < 0 ? null : { ...all[index], id: index }),
    indexOf: (id) => (id < all.length ? id : -1),
  };
  followTurn(tab.state);
  tab.state.update({ sphereLabels: spheres.labels });
  const cue = new Cue(tab);
  const topSpeed = usualTopSpeed(tab.state.current.status);
  const keys = new AimKeys(tab.state, {
    cue,
    spheres,
    topSpeed,
    say: () => undefined,
    commit: () => cue.release(),
  });
  const words = async () => {
    await tab.scenes.snapshot();
    return `${describeStroke(cue.stroke)} ${describeForecast(cue.forecast, spheres.labels)}`;
  };
  return { tab, cue, keys, topSpeed, words, spheres, all };
}

const [LEFT, RIGHT, UP, DOWN] = [
  [-1, 0],
  [1, 0],
  [0, 1],
  [0, -1],
].map(([x, y]) => ({ x, y }));

test('the speeds suit the scene', async () => {
  const rangeOf = async (source) => {
    const { topSpeed } = await aimingAt(source);
    return [0, 1].map((power) => speedAt(power, topSpeed));
  };
  expect(await rangeOf({ preset: 'pool', options: {} })).toEqual([0.1, 10]);
  expect(await rangeOf({ scene: { spheres: [{ x: 0, y: 0 }] } })).toEqual([0.5, 50]);
  const [, hardest] = await rangeOf({ scene: { table: { friction: 900 }, spheres: [{ x: 0, y: 0 }] } });
  expect(hardest ** 2 / (2 * 900)).toBeGreaterThan(20);
  expect(powerAt(speedAt(0.4, 10), 10)).toBeCloseTo(0.4, 2);
});

describe('the keys', () => {
  const scene = {
    table: { friction: 4 },
    zones: [{ kind: 'pocket', x: 8, y: 0, radius: 1 }],
    spheres: [
      { x: 0, y: 0 },
      { x: -5, y: 4, fixed: true },
      { x: 4, y: 0, label: 'Red' },
    ],
  };

  test('turn and set the speed in three sizes of step, say what will happen, and shoot', async () => {
    const { tab, cue, keys, words } = await aimingAt({ scene });
    keys.arrow(UP, 'plain');
    expect(await words()).toBe(
      '15 metres a second at 0 degrees. Hits sphere “Red”, and comes to rest. Sphere “Red” drops into a pocket.',
    );
    for (const stride of ['coarse', 'coarse', 'plain', 'fine']) keys.arrow(LEFT, stride);
    for (const stride of ['coarse', 'plain', 'fine']) keys.arrow(DOWN, stride);
    keys.arrow(RIGHT, 'plain');
    expect(await words()).toMatch(
      /^8\.9 metres a second at 30\.1 degrees\. Hits nothing, and comes to rest\.$/,
    );
    const { end } = cue.forecast.tracks[0];
    await keys.enter();
    expect(tab.state.current.paused).toBe(false);
    await tab.play(200);
    expect((await tab.scenes.snapshot()).spheres[0]).toMatchObject({ x: end.x, y: end.y, vx: 0, vy: 0 });
  });

  test('start at the selected sphere, pass over pegs, and keep to the range and to a line lock', async () => {
    const { tab, cue, keys } = await aimingAt({ scene: { ...scene, view: { lineLock: true } } });
    select(tab.state, 'spheres', 2);
    const chosen = [1, 1, 1, -1].map((step) => {
      keys.next(step);
      return cue.id;
    });
    expect(chosen).toEqual([2, 0, 2, 0]);
    for (let press = 0; press < 12; press++) keys.arrow(UP, 'coarse');
    keys.arrow(LEFT, 'plain');
    expect(cue.stroke).toEqual({ size: 50, angle: 180 });
  });

  test.each([{ pool: true }, { shootable: ['Cue'] }])('keep to the cue ball in the view %j', async (view) => {
    const spheres = [
      { x: 0, y: 0, label: '1' },
      { x: 0, y: -4, label: 'Cue' },
    ];
    const { cue, keys } = await aimingAt({ scene: { spheres, view } });
    await keys.enter();
    keys.next(1);
    expect([cue.id, cue.stroke.angle]).toEqual([1, 90]);
  });
});

describe('the cue', () => {
  test('leaves a pause as it was when it is lowered, or the shot is refused, and drops a late forecast', async () => {
    const spheres = [0, 1].map((x) => ({ x, y: 0, mode: 'magnetic', cluster: 0, fixed: x === 0 }));
    const { tab, cue } = await aimingAt({ scene: { spheres } });
    cue.take(1);
    cue.draw({ size: 3, angle: 0 });
    cue.lower();
    await tab.scenes.snapshot();
    expect(cue.forecast).toBeNull();
    cue.take(1);
    cue.draw({ size: 3, angle: 0 });
    await expect(cue.release()).rejects.toThrow(/stuck to a peg/);
    expect(tab.state.current).toMatchObject({ paused: true, status: { edits: 0 } });
    await tab.play(3);
    expect(tab.state.current.status.time).toBeGreaterThan(0);
  });

  test('makes a shot that lasts through a reload at once, and that Reset then takes back', async () => {
    const { tab, cue } = await aimingAt({ scene: { spheres: [{ x: 0, y: 0 }] } });
    await tab.set(0, { mass: 2 });
    await tab.saved();
    cue.take(0);
    cue.draw({ size: 3, angle: 90 });
    cue.release().catch(() => undefined);
    const next = await tab.reload();
    expect((await next.scenes.snapshot()).spheres[0]).toMatchObject({ vx: 0, vy: 3 });
    await next.scenes.reset();
    expect((await next.scenes.snapshot()).spheres[0]).toMatchObject({ mass: 2, vy: 0 });
  });
});

describe('a standing cue', () => {
  async function standingAt(scene) {
    const aiming = await aimingAt({ scene });
    return { ...aiming, stance: new Stance(aiming.tab.state, aiming) };
  }

  test('keeps each choice through the next status, a return to the centre too, and through ball in hand', async () => {
    const { tab, cue, stance, all } = await standingAt(presets.eightBall());
    expect([cue.hold, cue.stroke]).toEqual(['standing', { size: 8, angle: expect.closeTo(0, 0) }]);
    for (const tip of [{ side: 0, height: -0.4 }, CENTRE, { side: 0.2, height: 0 }]) {
      cue.setTip(tip);
      await tab.play(2);
      expect(cue.tip).toEqual(tip);
    }
    cue.adjust({ size: 6, angle: 3 });
    all[0].y = 0.3;
    stance.update();
    expect([cue.stroke, cue.tip.side]).toEqual([{ size: 6, angle: 3 }, 0.2]);
  });

  test('stands by a ball that spins for ever, but not by one that rolls', async () => {
    const scene = presets.pool();
    const { tab, cue } = await standingAt({ ...scene, table: { ...scene.table, spinFriction: 0 } });
    await tab.set(0, { spin: 20 });
    expect(cue.hold).toBe('standing');
    await tab.set(0, { vx: 1 });
    expect(cue.hold).toBeNull();
  });

  test.each([
    [['Red'], 1, true],
    [['Red', 'Red'], 1, false],
    [['Red'], 0, false],
  ])('among the labels %j on a friction of %i: %s', async (labels, friction, stands) => {
    const spheres = labels.map((label, at) => ({ x: 2 * at, y: 0, label }));
    const { tab } = await standingAt({
      table: { friction },
      spheres,
      view: { tool: 'aim', shootable: ['Red'] },
    });
    expect(hasStandingCue(tab.state.current)).toBe(stands);
  });

  test('a table that only has the look of pool lets any sphere be taken', async () => {
    const { tab } = await standingAt({ spheres: [{ x: 0, y: 0 }], view: { pool: true, tool: 'aim' } });
    expect([isShootable(tab.state.current, 0), hasStandingCue(tab.state.current)]).toEqual([true, false]);
  });
});

test.each([
  [{ input: 'throw' }, 'aim', 'aim', ['1', '2', 'arrowleft', 'mod+arrowup']],
  [{ input: 'throw', controls: [] }, 'aim', 'aim', ['1', '2', 'arrowleft', 'mod+arrowup']],
  [{ input: 'throw', controls: [] }, 'wall', 'hand', ['1', '2']],
  [{ controls: [] }, 'wall', 'wall', ['arrowleft', 'mod+arrowup']],
  [{ input: 'none' }, 'aim', 'hand', []],
])('a reader with %j who is given %s gets %s, and the keys %j', async (access, given, tool, keys) => {
  const { tab } = await aimingAt({ scene: { view: { ...access, tool: given } } });
  const { current } = tab.state;
  expect(current.tool).toBe(tool);
  expect(['1', '2', '3', 'arrowleft', 'mod+arrowup'].filter((chord) => mayPress(chord, current))).toEqual(
    keys,
  );
});
