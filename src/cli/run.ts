import { World } from '../engine/world.ts';
import { csvLine } from '../formats/csv-writing.ts';
import { stringifyScene } from '../formats/index.ts';
import type { Scene } from '../scene/types.ts';
import { print } from './output.ts';
import { Progress } from './progress.ts';
import { Stepper, sampleTimes } from './stepper.ts';

/** Characters that are gathered for one write. */
const CHUNK = 1 << 16;
/** Digits of a sample's time: few enough that three times 0.1 reads 0.3. */
const TIME_DIGITS = 15;

/** The table of trajectories in pieces, each made only when it is asked for. */
function* trajectories(stepper: Stepper, start: number, seconds: number, every: number): Generator<string> {
  let text = `${csvLine(['time', 'id', 'x', 'y', 'vx', 'vy'])}\n`;
  for (const elapsed of sampleTimes(seconds, every)) {
    const time = elapsed === seconds ? start + seconds : Number((start + elapsed).toPrecision(TIME_DIGITS));
    for (const { id, x, y, vx, vy } of stepper.worldAt(elapsed).spheres()) {
      text += `${csvLine([time, id, x, y, vx, vy])}\n`;
      if (text.length < CHUNK) continue;
      yield text;
      text = '';
    }
    yield text;
    text = '';
  }
}

/** Simulates a scene, and prints its end as JSON or, given `every`, its trajectories as CSV. */
export async function run(scene: Scene, seconds: number, every?: number): Promise<void> {
  const world = new World(scene);
  const start = world.time;
  const progress = new Progress(process.stderr, seconds);
  const stepper = new Stepper(world, (elapsed) => progress.update(elapsed));
  // The world's own clock has gathered the rounding of every step.
  const pieces =
    every === undefined
      ? [stringifyScene({ ...stepper.worldAt(seconds).toScene(), time: start + seconds })]
      : trajectories(stepper, start, seconds, every);
  try {
    for (const piece of pieces) {
      // The output must not land on the progress line.
      if (process.stdout.isTTY || every === undefined) progress.clear();
      await print(piece);
    }
  } finally {
    progress.clear();
  }
}
