import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { FrameWriter } from '../../src/simulation/worker/frame-writer.ts';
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

  rig.command({ type: 'set', id: 1, changes: { radius: 0.25 } });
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

test('a motion buffer is filled again, unless the count has changed', () => {
  const world = new World(headOn('elastic'));
  const writer = new FrameWriter(world);
  const { buffer } = writer.write(false).motion;
  writer.recycle([buffer]);
  expect(writer.write(true).motion.buffer).toBe(buffer);
  writer.recycle([buffer]);
  world.remove(1);
  expect([...writer.write(false).motion]).toEqual([-2, 1, 10, 0]);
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
