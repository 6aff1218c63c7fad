import { expect, test } from 'vitest';
import { applyCommand } from '../../src/document/commands/commands.ts';
import { addPart, removePart } from '../../src/document/commands/part-commands.ts';
import { takeCensus } from '../../src/document/readings/census.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { Rig } from './rig.ts';

const row = { spheres: [-3, 0, 3, 6].map((x) => ({ x, y: 0, vy: 1 })) };

test('a log of commands, replayed on a clone, gives the same bits', () => {
  const log = [
    { type: 'grab', id: 2 },
    { type: 'drag', id: 2, x: 1, y: 1 },
    { type: 'setAllModes', mode: 'mixed' },
    { type: 'release', id: 2, velocity: { x: 9, y: -4 } },
    { type: 'setAllRestitutions', restitution: 0.2 },
    removePart('spheres', 0),
    addPart('spheres', { x: 0, y: 0, vx: 3 }),
    { type: 'configure', changes: { gravity: { y: -1 } } },
  ];
  const world = new World(presets.threeModes());
  world.step(1);
  const checkpoint = world.clone();
  const play = (target, commands) => {
    for (const command of commands) {
      applyCommand(target, command);
      target.step(0.1);
    }
    return target.toScene();
  };
  expect(play(world, log)).toEqual(play(checkpoint, JSON.parse(JSON.stringify(log))));
  expect(world.get(2).restitution).toBe(0.2);
});

test('the census follows the mode that is given to all', () => {
  const world = new World(row);
  expect(takeCensus(world)).toMatchObject({ mode: 'elastic', hasInelastic: false, radiusRatio: 1 });
  applyCommand(world, { type: 'setAllModes', mode: 'mixed' });
  expect(world.spheres().map(({ mode }) => mode)).toEqual(['elastic', 'inelastic', 'magnetic', 'elastic']);
  world.set(1, { restitution: 0.25, radius: 1.5 });
  expect(takeCensus(world)).toEqual({
    mode: 'mixed',
    hasInelastic: true,
    typicalSpinTraits: {},
    restitution: 0.25,
    typical: { radius: 0.5, mass: 1 },
    radiusRatio: 3,
  });
});

test.each([
  [{ spheres: [{ x: 0, y: 0, mass: -1 }] }, 'spheres[0].mass must be greater than 0, got -1'],
  [{ view: { playbackSpeed: 0 } }, 'view.playbackSpeed must be from 0.001 to 1000, got 0'],
  [{ view: { projection: 'side' } }, 'view.projection must be one of "perspective", "top", got "side"'],
])('a bad scene is refused, and the running one goes on', (scene, message) => {
  const rig = new Rig(row);
  rig.draw(0.5);
  const before = rig.snapshot();
  const reply = rig.call({ type: 'load', source: { scene } });
  expect(reply).toMatchObject({ type: 'refusal', badInput: true, message });
  expect(rig.snapshot()).toEqual(before);
  rig.idle(100);
  expect(rig.snapshot().time).toBeGreaterThan(before.time);
});

test('a throw adds to the velocity that the sphere has at that instant', () => {
  const world = new World({ spheres: [{ x: 9, y: 0, vx: 3, vy: 0.1 }] });
  world.step(0.5);
  applyCommand(world, { type: 'throw', id: 0, changes: {}, by: { x: 0, y: 0.2 } });
  expect(world.get(0)).toMatchObject({ vx: -3, vy: 0.3 });
});
