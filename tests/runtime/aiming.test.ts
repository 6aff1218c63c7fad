import { describe, expect, test } from 'vitest';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { presets } from '../../src/presets/index.ts';
import { standardGas } from '../engine/standard-scenes.ts';
import { Rig } from './rig.ts';

const shotOf = (id, x, y) => ({ type: 'shoot', id, velocity: { x, y } });
const worldOf = (rig: Rig) => rig.runner.bench.session.world;
const forecasts = (rig: Rig) => rig.sent('forecast').map(({ forecast }) => forecast);
const firstFree = (rig: Rig) =>
  worldOf(rig)
    .spheres()
    .find(({ fixed }) => !fixed).id;

function pausedRig(scene, steps = 0) {
  const rig = new Rig(scene);
  rig.pause();
  rig.step(steps);
  return rig;
}

/** The forecast once the aim has rested. */
function aim(rig: Rig, shot, hits = 4) {
  rig.notify({ type: 'aim', aiming: { shot, hits, serial: 1 } });
  rig.idle(1);
  expect(forecasts(rig).at(-1).isFinal).toBe(true);
  return forecasts(rig).at(-1);
}

/** Makes the shot, plays it by the runner's own clock, and holds each track against what then happens. */
function expectToComeTrue(rig: Rig, shot, { tracks }, speed = 1) {
  const world = worldOf(rig);
  const [hits, exits, places] = [[], new Map(), new Map()];
  world.onCollision((hit) => hits.push(hit));
  world.onPocket(({ time, sphere: { id, x, y } }) => exits.set(id, { x, y, time }));
  rig.command(shot);
  rig.notify({ type: 'playback', paused: false, speed });
  const until = Math.max(...tracks.map(({ end }) => end.time));
  while (world.time < until) {
    // Less than a step at a time, so that the end of each is seen.
    rig.notify({ type: 'watching', watching: true });
    rig.idle(15 / Math.max(1, speed));
    const ids = new Set(world.ids());
    for (const { id, end } of tracks) {
      if (end.time !== world.time || !ids.has(id)) continue;
      const { x, y } = world.get(id);
      places.set(id, { x, y, time: world.time });
    }
  }

  expect(tracks.flatMap(({ contacts }) => contacts).length).toBeGreaterThan(0);
  for (const { id, contacts, ending, end, by } of tracks) {
    const seen = hits.map(({ time, point, wall, a, b }) => ({ time, point, wall, pair: new Set([a, b]) }));
    const told = contacts.map(({ time, point, wall, id, other }) => ({
      time,
      point,
      wall,
      pair: new Set([id, other]),
    }));
    expect(seen).toEqual(expect.arrayContaining(told));
    // Nor is any hit of the sphere that is shot left out.
    const own = told.filter(({ pair }) => pair.has(id));
    if (by === null) expect(seen.filter(({ pair }) => pair.has(id)).slice(0, own.length)).toEqual(own);
    if (ending === 'pocket' || ending === 'edge') expect(exits.get(id)).toEqual(end);
    else if (ending !== 'hit') expect(places.get(id)).toEqual(end);
  }
}

const dumbbell = [-6, -5].map((x) => ({ x, y: 0, mode: 'magnetic', cluster: 0 }));

describe('what is previewed is what happens, bit for bit', () => {
  test.each([
    ['a break, with friction, jaws and pockets', presets.pool(), 0, [9, 0.013]],
    ['magnets that stick on the way', presets.threeModes(), 200, [14, 9]],
    ['tilt and pegs', presets.galton({ count: 40 }), 90, [6, 3]],
    ['tilt, arcs, a source and a pocket', presets.marbleRun(), 150, [8, 5]],
    ['a pile', presets.hourglass({ count: 150 }), 60, [3, 20]],
    ['a piston', presets.piston({ count: 60 }), 30, [30, 1]],
    ['a thermostat', { ...presets.gas({ count: 100 }), thermostat: 2 }, 7, [-9, 4]],
    ['the classic rules', { ...presets.threeModes(), rules: 'classic' }, 20, [-9, 4]],
    ['a cluster that is set spinning', { spheres: [...dumbbell, { x: 0, y: 3 }] }, 0, [7, 4]],
    [
      'an open side',
      {
        table: { open: ['right'] },
        spheres: [
          { x: 0, y: 0 },
          { x: 3, y: 0.3 },
        ],
      },
      0,
      [9, 0],
    ],
    [
      'spin, on a cloth with hold and among rough rails',
      {
        table: { width: 8, height: 6, contactFriction: 0.3, slidingFriction: 2, friction: 0.2 },
        spheres: [
          { x: -3, y: 0, spin: 5, spinX: 12, contactFriction: 0.2 },
          { x: 0, y: 0, contactFriction: 0.2 },
        ],
      },
      0,
      [7, 0.5],
    ],
    ['1,000 spheres', standardGas({ count: 1000 }), 10, [5, 12]],
  ])('through %s', (_, scene, lead, [x, y]) => {
    const rig = pausedRig(scene, lead);
    const shot = shotOf(firstFree(rig), x, y);
    expectToComeTrue(rig, shot, aim(rig, shot));
  });

  test.each([
    [0, -0.5],
    [0.35, 0.35],
    [-0.5, 0],
  ])('for a cue that has stood by while time ran, with the tip at %f, %f', (side, height) => {
    const rig = new Rig(presets.eightBall());
    rig.draw(0.2);
    const shot = { ...shotOf(0, 5, 0.04), tip: { side, height } };
    rig.notify({ type: 'aim', aiming: { shot, hits: 4, serial: 1, letsTimeRun: true } });
    rig.draw(0.2);
    const [count, { time }] = [forecasts(rig).length, worldOf(rig)];
    rig.draw(1);
    expect([forecasts(rig).length, worldOf(rig).time > time + 0.9]).toEqual([count, true]);
    const ends = forecasts(rig)
      .at(-1)
      .tracks.filter(({ ending }) => ending === 'rest');
    rig.command(shot);
    rig.call({ type: 'skipToRest' });
    expect(ends.length).toBeGreaterThan(2);
    for (const { id, end } of ends) expect(worldOf(rig).get(id)).toMatchObject({ x: end.x, y: end.y });
  });

  const rough = { ...presets.threeModes(), gravity: { x: 0.5, y: -2 } };
  rough.table = { ...rough.table, friction: 0.4 };
  const shot = shotOf(0, 11, 6);

  test.each([0.13, 4])('at playback speed %f, chosen while aiming', (speed) => {
    const rig = pausedRig(rough, 10);
    const usual = aim(rig, shot);
    rig.notify({ type: 'playback', paused: true, speed });
    rig.idle(1);
    const forecast = forecasts(rig).at(-1);
    if (speed < 1) expect(forecast.tracks).not.toEqual(usual.tracks);
    expectToComeTrue(rig, shot, forecast, speed);
  });

  test('where steps stop early at their bound on work', () => {
    const spheres = [
      { x: 0, y: 0, radius: 0.01 },
      { x: 0, y: 0.3, vx: 4e7, radius: 0.1 },
    ];
    const rig = pausedRig({ table: { width: 1, height: 1 }, spheres }, 1);
    expect(rig.status.time).toBeLessThan(1 / 120);
    const slow = shotOf(0, 400, 0);
    expectToComeTrue(rig, slow, aim(rig, slow, 1));
  });

  test('from a rewound moment in the middle of a drag', () => {
    const rig = new Rig(rough);
    rig.gesture({ type: 'take', id: 0 });
    rig.gesture({ type: 'move', id: 0, to: { x: 4, y: 3 } });
    rig.draw(0.5);
    rig.gesture({ type: 'letGo', id: 0, velocity: { x: 0, y: 0 } });
    rig.pause();
    rig.seek(0.2);
    expectToComeTrue(rig, shot, aim(rig, shot));
  });

  test.each([
    ['at the present', 0],
    ['inside a recorded step', 120],
  ])('from a stop at a collision %s', (_, steps) => {
    const rig = pausedRig(rough, steps);
    rig.seek(0);
    rig.call({ type: 'runToCollision' });
    expect(rig.status.inspection.hit).not.toBeNull();
    expectToComeTrue(rig, shot, aim(rig, shot));
  });

  test('after a step, an edit and an undo made while aiming', () => {
    const rig = pausedRig(rough, 5);
    aim(rig, shot);
    for (const change of [
      () => rig.step(1),
      () => rig.command(setPart('spheres', 0, { mass: 40 })),
      () => rig.restore('undo'),
    ]) {
      const before = forecasts(rig).at(-1);
      change();
      rig.idle(1);
      expect(forecasts(rig).at(-1).tracks).not.toEqual(before.tracks);
    }
    expectToComeTrue(rig, shot, forecasts(rig).at(-1));
  });

  test('when the release overtakes its request, on a running table', () => {
    const rig = new Rig(rough);
    rig.draw(0.3);
    aim(rig, shotOf(0, 1, 1));
    const twin = pausedRig(rough, Math.round(rig.status.time * 60));
    const expected = aim(twin, shot);
    rig.runner.receive({ type: 'aim', aiming: { shot, hits: 4, serial: 2 } });
    expectToComeTrue(rig, shot, expected);
    expect(forecasts(rig).at(-1)).toEqual({ ...expected, serial: 2 });
  });
});

describe('a forecast', () => {
  test('has the contact and the two lines of a cut shot', () => {
    const zones = [{ kind: 'pocket', x: 4 + 3 * 0.8, y: 0.6 + 3 * 0.6, radius: 1 }];
    const rig = pausedRig({
      spheres: [
        { x: 0, y: 0 },
        { x: 4, y: 0.6 },
      ],
      zones,
    });
    const [own, struck] = aim(rig, shotOf(0, 5, 0), 2).tracks;
    const near = (x, y) => expect.objectContaining({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });
    // The line of centres is (0.8, 0.6). The striker leaves at right angles to it, for the rail at y = −6.
    expect(own.points).toEqual([near(0, 0), near(3.2, 0), near(3.2 + 5.5 * 0.75, -5.5)]);
    expect(own.contacts).toMatchObject([{ other: 1, time: expect.closeTo(0.64, 9) }, { other: null }]);
    expect(struck).toMatchObject({ id: 1, by: 0, ending: 'pocket', end: near(5.6, 1.8), approach: [] });
  });

  const table = presets.pool();
  const tableWith = (...places) =>
    pausedRig({ ...table, spheres: places.map(([x, y], at) => ({ ...table.spheres[at], x, y })) });

  test.each([1, 4])('shows a ball that goes in off a jaw as a pot, with %i hits ahead', (hits) => {
    // The last of a row of three runs along the cushion's line a little too close, and rattles in.
    const rig = tableWith([0.2, 0.54], [0.4, 0.55], [0.6, 0.56], [0.8, 0.57]);
    const shot = shotOf(0, 3, 0.15);
    const forecast = aim(rig, shot, hits);
    const pot = forecast.tracks.find(({ id }) => id === 3);
    expect([pot.ending, pot.contacts.some(({ wall }) => wall !== null)]).toEqual(['pocket', true]);
    expectToComeTrue(rig, shot, forecast);
  });

  test.each([0.013, 0.05, -0.08, 0.11])('shows every ball that a break at an angle of %f pots', (across) => {
    const rig = pausedRig(table);
    const shot = shotOf(0, 10, across);
    const shown = aim(rig, shot).tracks.flatMap(({ id, ending }) => (ending === 'pocket' ? id : []));
    const dropped = [];
    worldOf(rig).onPocket(({ sphere }) => dropped.push(sphere.id));
    rig.command(shot);
    rig.call({ type: 'skipToRest' });
    expect(shown.sort()).toEqual(dropped.sort());
  });

  test('to the first hit has one line, and gives away no pot', () => {
    const { tracks } = aim(tableWith([0, 0], [0, 0.4]), shotOf(0, 0, 2), 0);
    expect(tracks).toMatchObject([{ id: 0, ending: 'hit', contacts: [{ other: 1 }] }]);
    expect(tracks[0].points.at(-1).y).toBeCloseTo(0.4 - 0.05715, 9);
  });

  test.each([0.5, -0.5])('bends on a parabola after a cut that is struck at a height of %f', (height) => {
    const shot = { ...shotOf(0, 3, 0), tip: { side: 0, height } };
    const [{ points, contacts }] = aim(tableWith([-0.6, 0.2], [-0.45, 0.2286]), shot).tracks;
    const after = points.slice(contacts[0].reached, contacts[1].reached + 1);
    const headings = after.slice(1).map(({ x, y }, at) => Math.atan2(y - after[at].y, x - after[at].x));
    // It sets off along the tangent, at −60°, and curves forward with follow and back with draw.
    expect(headings[0]).toBeCloseTo(-Math.PI / 3, 0.7);
    expect(Math.sign(height) * (headings.at(-1) - headings[0])).toBeGreaterThan(0.3);
    expect(after.length).toBeGreaterThan(8);
  });

  test('follows a parabola under tilt, and ends where friction does', () => {
    const thrown = aim(pausedRig({ gravity: { y: -4 }, spheres: [{ x: -8, y: 0 }] }), shotOf(0, 3, 4), 1);
    const { points } = thrown.tracks[0];
    expect(points.length).toBeGreaterThan(30);
    for (const { x, y } of points) expect(y).toBeCloseTo((4 * (x + 8)) / 3 - 2 * ((x + 8) / 3) ** 2, 3);
    const [slid] = aim(
      pausedRig({ table: { friction: 2 }, spheres: [{ x: 0, y: 0 }] }),
      shotOf(0, 4, 0),
    ).tracks;
    expect(slid).toMatchObject({ ending: 'rest', end: { x: expect.closeTo(4, 3), y: 0 } });
  });

  test('goes through a cradle to the sphere that leaves, and shows how a moving one comes to its hit', () => {
    const row = [-4, 0, 1, 2, 3, 4].map((x) => ({ x, y: 0 }));
    expect(aim(pausedRig({ spheres: row }), shotOf(0, 5, 0)).tracks.at(-1).points[1].x).toBeCloseTo(9.5, 9);
    const rig = pausedRig({
      spheres: [
        { x: 0, y: 0 },
        { x: 6, y: 0, vx: 7 },
      ],
    });
    // It is back from the rail at x = 9.5 after half a second, and they meet after 1.5 s.
    const { approach } = aim(rig, shotOf(0, 1, 0)).tracks[1];
    expect(approach.map(({ x }) => x)).toEqual([6, 9.5, 2.5].map((x) => expect.closeTo(x, 5)));
  });

  test('counts the hits of what has stuck to the sphere as its own', () => {
    const spheres = [0, 3].map((x) => ({ x, y: 0, mode: 'magnetic' }));
    const [own] = aim(pausedRig({ spheres }), shotOf(0, 4, 0), 2).tracks;
    // The pair goes on at 2 m/s, and the second meets the rail 6.5 m later.
    const rail = { id: 1, other: null, x: expect.closeTo(9.5, 9), time: expect.closeTo(0.5 + 3.25, 9) };
    expect(own).toMatchObject({ ending: 'hit', contacts: [{ id: 0, other: 1 }, rail] });
  });

  test('is of the newest aim alone, and looks less far ahead in a larger scene', () => {
    const reaches = [1000, 20_000].map((count) => {
      const rig = pausedRig(standardGas({ count }));
      for (const serial of [1, 2, 3])
        rig.runner.receive({ type: 'aim', aiming: { shot: shotOf(0, serial, 0), hits: 16, serial } });
      rig.runner.tick();
      expect(forecasts(rig)).toMatchObject([{ serial: 3, isFinal: false }]);
      rig.runner.tick();
      const [first, second] = forecasts(rig).map(({ tracks }) => tracks[0].end.time);
      expect(second).toBeGreaterThan(first);
      return first;
    });
    expect(reaches[0]).toBeGreaterThan(10 * reaches[1]);
  });

  test.each([
    [0, /peg cannot be shot/],
    [1, /stuck to a peg/],
    [7, /7/],
  ])('says why sphere %i cannot be shot, and the shot is refused', (id, reason) => {
    const rig = pausedRig({ spheres: [{ ...dumbbell[0], fixed: true }, dumbbell[1]] });
    expect(aim(rig, shotOf(id, 1, 0))).toMatchObject({ tracks: [], refusal: expect.stringMatching(reason) });
    expect(rig.command(shotOf(id, 1, 0))).toMatchObject({ type: 'refusal', badInput: true });
    expect(rig.status.canUndo).toBe(false);
  });
});

describe('time', () => {
  test('holds while aiming, the picture catches up, and a cancelled aim leaves no trace', () => {
    const rig = new Rig(presets.threeModes());
    rig.draw(0.5);
    aim(rig, shotOf(0, 9, 9));
    const { time } = worldOf(rig);
    rig.draw(1);
    expect([worldOf(rig).time, rig.queue.shown.time, rig.queue.playhead]).toEqual([time, time, time]);
    rig.notify({ type: 'aim', aiming: null });
    rig.draw(0.5);
    rig.pause();
    expect(rig.status.time - time).toBeGreaterThan(0.45);
    expect(rig.status.time - time).toBeLessThan(0.51);
    expect(rig.status.canUndo).toBe(false);
    expect(rig.snapshot()).toEqual(
      pausedRig(presets.threeModes(), Math.round(rig.status.time * 60)).snapshot(),
    );
  });

  test('a shot is one step of undo, replays, and is taken back by Reset', () => {
    const rig = pausedRig(presets.pool());
    const racked = rig.snapshot();
    rig.step(3);
    const before = rig.snapshot();
    rig.command(shotOf(0, 8, 0.1));
    rig.step(40);
    const after = rig.snapshot();
    rig.seek(0);
    rig.step(43);
    expect(rig.snapshot()).toEqual(after);
    rig.restore('undo');
    expect([rig.snapshot(), rig.status.canUndo]).toEqual([before, false]);
    rig.restore('redo');
    expect(rig.snapshot()).toEqual(after);
    rig.call({ type: 'reset' });
    expect(rig.snapshot()).toEqual(racked);
  });
});
