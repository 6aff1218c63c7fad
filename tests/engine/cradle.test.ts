import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { expectFields, OPEN_TABLE, row, run, turned } from './helpers.ts';

describe.each([5, 0.01, 300])('at speed %f', (vx) => {
  test.each([
    [1, 4, 0],
    [2, 4, 0],
    [3, 4, 0],
    [3, 2, 0],
    [2, 30, 0],
    [1, 5, Math.PI / 2],
    [2, 5, 0.7],
  ])('when %i strike a touching row of %i, as many leave (angle %f)', (strikers, resting, angle) => {
    const spheres = [...row(strikers, -strikers - 0.105 * vx, { vx }), ...row(resting, 0)];
    const world = run(new World({ table: OPEN_TABLE, spheres: turned(spheres, angle) }), 0.5);
    for (const sphere of world.spheres()) {
      const leaving = sphere.id >= resting ? vx : 0;
      expectFields(
        sphere,
        { vx: leaving * Math.cos(angle), vy: leaving * Math.sin(angle) },
        1e-9 * Math.max(1, vx / 5),
      );
    }
    expect(world.measure().approximations).toBe(0);
  });
});
