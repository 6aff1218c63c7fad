import { stepperOf, World } from '../../src/engine/world.ts';
import { LINK_KINDS } from '../../src/scene/links.ts';
import { MODES } from '../../src/scene/types.ts';
import { standardGas } from './standard-scenes.ts';

/** Runs a scene that uses every part of the engine, and gives every digit of the result. */
export function mixedRun(): string {
  const { table, spheres } = standardGas({ count: 300, minMass: 0.5, maxMass: 5 });
  const world = new World({
    table: { ...table, restitution: 0.8, contactFriction: 0.2 },
    spheres: spheres.map((sphere, index) => ({
      ...sphere,
      mode: MODES[index % 3],
      radius: index % 7 ? 0.5 : 0.15,
      contactFriction: index % 4 ? 0.3 : 0,
      inertia: index % 5 ? 0.4 : 2 / 3,
      spin: (index % 11) - 5,
      fixed: index % 50 === 49,
    })),
  });
  world.addWall({ x1: -8, y1: -3, x2: 2, y2: -5, bulge: 0.6, contactFriction: 0.5 });
  world.addWall({ x1: 4, y1: 6, x2: 9, y2: 2, fixed: false, mass: 10 });
  world.addZone({ kind: 'source', x: 0, y: 10, radius: 3, rate: 7, sphere: { radius: 0.2 } });
  world.addZone({ kind: 'pocket', x: -10, y: 8, radius: 1 });
  world.step(2);
  world.configure({ table: { slidingFriction: 2, spinFriction: 0.5 } });
  world.grab(0);
  world.drag(0, 3, 4);
  world.step(0.5);
  world.release(0, { x: 20, y: -5 });
  world.configure({ gravity: { x: 1, y: -9.81 }, table: { friction: 0.3 } });
  world.step(4);
  if (stepperOf(world).state.bed.members.size === 0) throw new Error('The heap has not become a bed');
  const ids = world.ids();
  for (const [index, kind] of LINK_KINDS.entries())
    world.addLink({ kind, a: ids[index], b: ids[index + 20] });
  world.addLink({ kind: 'rod', a: ids[5], x: 0, y: 0, motor: 1 });
  world.setWall(0, { temperature: 20 });
  world.step(0.1);
  return JSON.stringify([world.toScene(), world.measure()]);
}
