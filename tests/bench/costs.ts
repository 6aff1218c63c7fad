import { watchHardHits } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import { clicksOf, MOST_CLICKS_PER_FRAME } from '../../src/features/sound/worker.ts';
import { presets } from '../../src/presets/index.ts';
import { impactsOf, MOST_HITS_SHOWN } from '../../src/runtime/worker/frame-writer.ts';
import type { Scene } from '../../src/scene/types.ts';
import { mixed } from '../engine/scenes.ts';
import { standardGas, standardPile } from '../engine/standard-scenes.ts';
import { foreseeing } from './aiming.ts';
import { STEP } from './contenders.ts';
import { editingAll, opening } from './editing.ts';
import { figure, median, printHeader, printRow, timeInTurns, timeSteps } from './timing.ts';

// Carom against itself: what one thing costs beside another, in turns within one run.

interface Job {
  step(): void;
  /** Its time is divided by this. */
  units?: number;
}

function stepping(scene: Scene, lead: number): Job & { world: World } {
  const world = new World(scene);
  const job = { world, step: () => world.step(STEP) };
  timeSteps(job, lead);
  return job;
}

function withSoundAndRings(scene: Scene, lead: number): Job {
  const world = new World(scene);
  const clicks = watchHardHits(world, MOST_CLICKS_PER_FRAME, 'impulse');
  const rings = watchHardHits(world, MOST_HITS_SHOWN, 'jolt');
  const step = () => {
    world.step(STEP);
    clicksOf(clicks.take(), world, { radius: 0.5, mass: 1 });
    impactsOf(rings);
  };
  timeSteps({ step }, lead);
  return { step };
}

function compare(name: string, job: Job, other: Job, steps: number): void {
  globalThis.gc?.();
  const [times, otherTimes] = timeInTurns([job, other], steps);
  const ratio = median(times.map((time, round) => time / otherTimes[round]));
  const perUnit = (ratio * (other.units ?? 1)) / (job.units ?? 1);
  printRow(name, figure(median(times)), figure(median(otherTimes)), figure(perUnit));
}

export function compareCosts(): void {
  printHeader('Costs', 'what, against what', 'ms', 'ms', 'ratio');
  const gas = (count: number, lead: number) => stepping(standardGas({ count }), lead);

  const small = gas(10_000, 400);
  const hundredSteps = { step: () => timeSteps(small, 100), units: 100 * 10_000 };
  compare('a sphere among 1,000,000, one among 10,000', { ...gas(1e6, 12), units: 1e6 }, hundredSteps, 2);
  compare('the pile at second 20, a gas of 5,000', stepping(standardPile(), 1200), gas(5000, 200), 60);

  const crowd = gas(50_000, 60);
  const out = new Float32Array(2 * crowd.world.count);
  const reading = { step: () => crowd.world.positions(out) };
  timeSteps(reading, 100);
  compare('`positions(out)` of 50,000, their step', reading, crowd, 20);

  for (const count of [2000, 10_000]) {
    const name = `a gas of ${count.toLocaleString('en')} with sound and rings, without`;
    compare(name, withSoundAndRings(standardGas({ count }), 600), gas(count, 600), 200);
  }

  compare('editing 10,000 selected spheres, opening them; each with a draft', editingAll(), opening(), 2);

  for (const count of [1000, 100_000]) {
    const name = `the first preview of a shot in a gas of ${count.toLocaleString('en')}, its step`;
    compare(name, foreseeing(standardGas({ count }), 30), gas(count, 30), count > 1000 ? 3 : 30);
  }

  const falling = { ...presets.gas({ count: 4000 }), gravity: { y: -9.81 } };
  const grains = falling.spheres?.map((sphere) => ({ ...sphere, mode: 'inelastic' as const }));
  const [withMixed, withGrains] = [mixed(falling), { ...falling, spheres: grains }].map((scene) =>
    stepping(scene, 30),
  );
  compare('`gas` of 4,000 under tilt to second 5, mixed, inelastic', withMixed, withGrains, 40);
}
