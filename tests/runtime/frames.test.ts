import { expect, test } from 'vitest';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { World } from '../../src/engine/world.ts';
import { FrameQueue } from '../../src/runtime/client/frame-queue.ts';
import { FrameWriter } from '../../src/runtime/worker/frame-writer.ts';
import { Rig } from './rig.ts';

const headOn = (mode) => ({
  spheres: [
    { x: -2, y: 1, vx: 10, mode },
    { x: 0, y: 1, mode },
  ],
});
const packets = (rig) => rig.sent('frame').map(({ packet }) => packet);

test('traits, clusters and settings are sent when they change, and only then', () => {
  const rig = new Rig(headOn('magnetic'));
  rig.draw(0.5);
  const having = (part) => packets(rig).filter((packet) => part in packet);
  expect(having('traits')).toHaveLength(1);
  expect(having('settings')).toHaveLength(1);
  expect(having('clusters').map(({ clusters }) => clusters.bonds.length)).toEqual([0, 2]);

  rig.command(setPart('spheres', 1, { radius: 0.25 }));
  expect([...packets(rig).at(-1).traits.radius]).toEqual([0.5, 0.25]);
  expect(packets(rig).at(-1).continuous).toBe(false);
});

test('a hard hit is reported once, where the spheres touched', () => {
  const rig = new Rig(headOn('elastic'));
  rig.draw(0.5);
  const [x, y, radius, strength, ...rest] = packets(rig).flatMap(({ impacts }) => [...impacts]);
  expect([x, y, radius, rest]).toEqual([-0.5, 1, 0.5, []]);
  expect(strength).toBeGreaterThan(0.5);
});

test('a table at rest sends no frames while its time runs', () => {
  const rig = new Rig({ spheres: [{ x: 0, y: 0 }] });
  rig.draw(1);
  const count = packets(rig).length;
  rig.draw(1);
  expect(packets(rig)).toHaveLength(count);
  expect(rig.sent('status').at(-1).status.time).toBeGreaterThan(1.8);
});

test('a motion buffer is filled again, even when the count has changed', () => {
  const world = new World(headOn('elastic'));
  const writer = new FrameWriter(world);
  const { buffer } = writer.write(false).motion;
  writer.recycle([buffer]);
  expect(writer.write(true).motion.buffer).toBe(buffer);
  writer.recycle([buffer]);
  world.remove(1);
  const { motion } = writer.write(false);
  expect([...motion]).toEqual([-2, 1, 10, 0]);
  expect(motion.buffer).toBe(buffer);
});

test('walls and zones are sent once, and pistons, counts and those pocketed as they change', () => {
  const rig = new Rig({
    walls: [{ x1: 0, y1: 3, x2: 0, y2: 5, fixed: false, vx: 2 }],
    zones: [
      { kind: 'pocket', x: 0, y: 0, radius: 1 },
      { kind: 'counter', x: -5, y: 0, width: 4, height: 4 },
    ],
    spheres: [{ x: -4, y: 0, vx: 10 }],
  });
  rig.draw(0.5);
  const all = packets(rig);
  const [first, last] = [all[0], all.at(-1)];
  expect(all.filter(({ walls, zones }) => walls || zones)).toEqual([first]);
  expect([first.walls.length, first.zones.length]).toEqual([1, 2]);
  expect([...last.pistons]).toEqual([0, expect.closeTo(2 * last.time, 9), 4, 2, 0]);
  expect([...first.zoneCounts, ...last.zoneCounts]).toEqual([0, 1, 1, 0]);
  expect(all.flatMap(({ pocketed }) => pocketed)).toMatchObject([
    { zone: 0, time: expect.closeTo(0.3, 9), sphere: { id: 0, x: expect.closeTo(-1, 9) } },
  ]);
  expect(all.find(({ pocketed }) => pocketed.length > 0)).toMatchObject({ count: 0, continuous: true });
});

test.each([
  ['a wall with no thickness', { thickness: 0 }, 0],
  ['a piston', { fixed: false, mass: 1e6 }, -0.1],
  ['an arc', { bulge: 1 }, 1.9],
])('a hit on %s flashes and clicks as one on a rail does', (_name, wall, x) => {
  const rig = new Rig({
    walls: [{ x1: 0, y1: -2, x2: 0, y2: 2, ...wall }],
    spheres: [{ x: -2, y: 0, vx: 6 }],
  });
  rig.runner.receive({ type: 'sound', on: true });
  rig.draw(1);
  // The sphere's speed changes by 12 m/s, which is 24 of the 30 radii a second that give full strength.
  const expected = [x, 0, 0.5, 0.8].map((value) => expect.closeTo(value, 4));
  expect(packets(rig).flatMap(({ impacts }) => [...impacts])).toEqual(expected);
  expect(rig.sent('clicks').flatMap(({ clicks }) => clicks)).toMatchObject([{ timbre: 'rail', pitch: 1 }]);
});

test('a jump and new traits survive in the frames that replace skipped ones', () => {
  const rig = new Rig(headOn('elastic'));
  rig.draw(0.1);
  const [first, later] = packets(rig);
  const traits = { ...first.traits };
  rig.queue.push({ ...later, time: 1, traits, continuous: false }, 1);
  for (const time of [2, 3, 4, 5]) rig.queue.push({ ...later, time, continuous: true }, 1);
  const shown = [];
  rig.queue.advance(10, (frame) => shown.push(frame));
  expect(shown.map(({ time, continuous }) => [time, continuous])).toEqual([
    [4, false],
    [5, true],
  ]);
  expect(shown[1].traits).toBe(traits);
});

test('a locked piston is sent again where the hand leaves it', () => {
  const world = new World({ walls: [{ x1: 0, y1: -6, x2: 0, y2: 6, role: 'piston' }] });
  const writer = new FrameWriter(world);
  expect(writer.write(false).pistons).toHaveLength(0);
  world.grabWall(0);
  world.dragWall(0, 3, 0);
  world.step(2);
  const [, x] = writer.write(true).pistons;
  world.releaseWall(0);
  expect(x).toBeGreaterThan(2);
  expect(writer.write(true)).toMatchObject({ walls: [{ x1: x, x2: x }], pistons: new Float64Array(0) });
});

test('every step reaches the view, as a frame or a waypoint, however seldom it draws', () => {
  const world = new World({ spheres: [{ x: 0, y: 0, vx: 1 }] });
  const writer = new FrameWriter(world);
  const queue = new FrameQueue();
  const xs = [];
  const draw = () =>
    queue.advance(10, (frame) => xs.push(...[...frame.waypoints, frame].map(({ motion }) => motion[0])));
  queue.push(writer.write(false), 1);
  draw();
  for (let step = 1; step <= 18; step++) {
    writer.noteWaypoint();
    world.step(0.25);
    if (step % 3 === 0) queue.push(writer.write(true), 1);
  }
  draw();
  expect(xs).toEqual(Array.from({ length: 19 }, (_, step) => step / 4));
});
