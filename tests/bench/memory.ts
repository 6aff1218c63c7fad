import { getHeapSpaceStatistics } from 'node:v8';
import { World } from '../../src/engine/world.ts';
import type { Scene } from '../../src/scene/types.ts';
import { standardGas, standardPile } from '../engine/standard-scenes.ts';
import { STEP } from './contenders.ts';
import { figure, median, printHeader, printRow, timeSteps } from './timing.ts';

function bytesInUse(): number {
  // The second collection frees the buffers that the first one found dead.
  globalThis.gc?.();
  globalThis.gc?.();
  // This counts the kernel's memory as well as the typed arrays.
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function youngBytes(): number {
  return getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_used_size ?? 0;
}

/** The growth of the young heap over some steps, less what looking at it adds. */
function bytesPerStep(scene: Scene, lead: number): number {
  const world = new World(scene);
  const growthOver = (steps: number): number => {
    globalThis.gc?.();
    const before = youngBytes();
    for (let step = 0; step < steps; step++) world.step(STEP);
    return youngBytes() - before;
  };
  growthOver(lead);
  return median(Array.from({ length: 5 }, () => (growthOver(20) - growthOver(0)) / 20));
}

export function weighMemory(): void {
  printHeader('Memory', 'measure', 'value');
  printRow(
    'allocated per step, gas of 10,000',
    `${figure(bytesPerStep(standardGas({ count: 10_000 }), 12_000))} bytes`,
  );
  printRow(
    'allocated per step, gas of 2,000 under tilt',
    `${figure(bytesPerStep({ ...standardGas({ count: 2000 }), gravity: { y: -1 } }, 24_000))} bytes`,
  );
  printRow(
    'allocated per step, pile of 500 at rest',
    `${figure(bytesPerStep(standardPile({ count: 500 }), 24_000))} bytes`,
  );

  const scene = standardGas({ count: 1_000_000 });
  const before = bytesInUse();
  const start = performance.now();
  const world = new World(scene);
  world.step(STEP);
  printRow('1,000,000 spheres: load and first step', `${figure((performance.now() - start) / 1000)} s`);
  timeSteps({ step: () => world.step(STEP) }, 5);
  printRow(
    '1,000,000 spheres: memory each',
    `${figure((bytesInUse() - before) / scene.spheres.length)} bytes`,
  );
  const withWorld = bytesInUse();
  const checkpoint = world.clone();
  printRow(
    '1,000,000 spheres: a checkpoint, each',
    `${figure((bytesInUse() - withWorld) / checkpoint.count)} bytes`,
  );
  // Keeps the world alive until it has been weighed.
  world.step(0);
}
