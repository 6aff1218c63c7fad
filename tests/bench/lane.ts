// One contender in one race, in a worker of its own. Engines that shared a JavaScript heap would pay for
// each other's garbage, and a WebAssembly memory that grows slows every typed array beside it.

import { parentPort, workerData } from 'node:worker_threads';
import type { CompleteScene } from '../../src/scene/types.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { sceneStretch, stretchOf } from '../engine/linkages.ts';
import { sceneOverlap } from '../engine/overlap.ts';
import { CONTENDERS, type Motion } from './contenders.ts';
import { RACES } from './races.ts';
import { figure, timeSteps } from './timing.ts';

export interface Outcome {
  energy: string;
  overlap: string;
}

/** A contender whose lead-in takes longer than this many milliseconds is left out of the race. */
const PATIENCE = 30_000;

function kineticEnergy({ spheres }: CompleteScene, motion: Motion[]): number {
  return motion.reduce((sum, { vx, vy }, index) => sum + (spheres[index].mass * (vx * vx + vy * vy)) / 2, 0);
}

function totalEnergy(scene: CompleteScene, motion: Motion[]): number {
  const { spheres, gravity, table, links = [] } = scene;
  // Heights count from the low corner, so that the total is positive.
  const floor = (Math.abs(gravity.x) * table.width + Math.abs(gravity.y) * table.height) / 2;
  const heights = motion.map(
    ({ x, y }, index) => spheres[index].mass * (floor - gravity.x * x - gravity.y * y),
  );
  const springs = links.map((link) =>
    link.kind === 'spring' ? (link.stiffness * stretchOf(link, motion) ** 2) / 2 : 0,
  );
  return heights.concat(springs).reduce((sum, energy) => sum + energy, kineticEnergy(scene, motion));
}

/** A pile is meant to lose its energy, so it reports the speed that is left instead of a drift. */
function outcomeOf(scene: CompleteScene, motion: Motion[]): Outcome {
  const isElastic = scene.spheres.every(({ mode }) => mode === 'elastic');
  const spheres = scene.spheres.map((sphere, index) => ({ ...sphere, ...motion[index] }));
  return {
    energy: isElastic
      ? `${figure(100 * (totalEnergy(scene, motion) / totalEnergy(scene, scene.spheres) - 1))}%`
      : `rms ${figure(Math.sqrt((2 * kineticEnergy(scene, motion)) / motion.length))} m/s`,
    overlap: `${figure(100 * Math.max(sceneOverlap({ table: scene.table, spheres }), sceneStretch({ ...scene, spheres })))}%`,
  };
}

/** Answers 'lead' with whether it got to the start, 'round' with ms a step, and 'finish' with the outcome. */
export async function runLane(): Promise<void> {
  const race = RACES[workerData.race];
  const scene = validateScene(race.scene());
  const simulation = await CONTENDERS[workerData.contender](scene);
  const leadIn = (): boolean => {
    const deadline = performance.now() + PATIENCE;
    for (let step = 0; step < race.lead; step++) {
      if (performance.now() > deadline) return false;
      simulation.step();
    }
    return true;
  };
  parentPort?.on('message', (request) => {
    if (request === 'lead') parentPort?.postMessage(leadIn());
    else if (request === 'round') parentPort?.postMessage(timeSteps(simulation, race.steps));
    else parentPort?.postMessage(outcomeOf(scene, simulation.motion()));
  });
}
