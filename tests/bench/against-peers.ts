import { standardGas, standardPile } from '../../src/presets/standard.ts';
import type { CompleteScene } from '../../src/scene/types.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { sceneOverlap } from '../engine/overlap.ts';
import { carom, type Motion, peers, type Simulation } from './contenders.ts';
import { figure, printHeader, printRow, timeInTurns, withSpread } from './timing.ts';

/** `lead` steps pass untimed; then each round has `steps`. */
const RACES = [
  { name: 'gas of 10,000', scene: () => standardGas({ count: 10_000 }), lead: 60, steps: 30 },
  { name: 'gas of 100,000', scene: () => standardGas({ count: 100_000 }), lead: 20, steps: 6 },
  {
    name: '10,000 at packing 0.7',
    scene: () => standardGas({ count: 10_000, packing: 0.7 }),
    lead: 30,
    steps: 15,
  },
  { name: 'the pile, from second 8', scene: () => standardPile(), lead: 480, steps: 60 },
  { name: 'the pile, seconds 1 to 4.5', scene: () => standardPile(), lead: 60, steps: 30 },
];

/** A contender whose lead-in takes longer than this many milliseconds is left out of the race. */
const PATIENCE = 20_000;

function leadIn(simulation: Simulation, steps: number): boolean {
  const deadline = performance.now() + PATIENCE;
  for (let step = 0; step < steps; step++) {
    if (performance.now() > deadline) return false;
    simulation.step();
  }
  return true;
}

function kineticEnergy({ spheres }: CompleteScene, motion: Motion[]): number {
  return motion.reduce((sum, { vx, vy }, index) => sum + (spheres[index].mass * (vx * vx + vy * vy)) / 2, 0);
}

/** The drift of a gas's energy. A pile is meant to lose its energy, so for it, the speed that is left. */
function describeEnergy(scene: CompleteScene, motion: Motion[]): string {
  const [start, end] = [kineticEnergy(scene, scene.spheres), kineticEnergy(scene, motion)];
  return start > 0
    ? `${figure(100 * (end / start - 1))}%`
    : `rms ${figure(Math.sqrt((2 * end) / motion.length))} m/s`;
}

export async function raceAgainstPeers(): Promise<void> {
  const contenders = [carom, ...(await peers())];
  printHeader(
    'Against peers',
    'scene',
    'engine',
    'ms a step',
    'time ÷ Carom’s',
    'energy drift',
    'worst overlap',
  );
  for (const race of RACES) {
    const scene = validateScene(race.scene());
    const loaded = contenders.map(({ name, load }) => ({ name, simulation: load(scene) }));
    const runners = loaded.filter(({ simulation }) => leadIn(simulation, race.lead));
    const times = timeInTurns(
      runners.map(({ simulation }) => simulation),
      race.steps,
    );
    const total = (rounds: number[]) => rounds.reduce((sum, time) => sum + time, 0);
    for (const [index, { name, simulation }] of runners.entries()) {
      const motion = simulation.motion();
      const spheres = scene.spheres.map((sphere, at) => ({ ...sphere, ...motion[at] }));
      const overlap = `${figure(100 * sceneOverlap({ table: scene.table, spheres }))}%`;
      const ratio = figure(total(times[index]) / total(times[0]));
      printRow(race.name, name, withSpread(times[index]), ratio, describeEnergy(scene, motion), overlap);
    }
    for (const entry of loaded) {
      if (!runners.includes(entry))
        printRow(race.name, entry.name, 'too slow to reach the start', '', '', '');
      entry.simulation.free();
    }
  }
}
