import { cellsOf, ROW_HEADINGS } from '../document/readings/books.ts';
import { extraColumnsOf, extraHeading, keyOfLine, rowOf } from '../document/readings/samples.ts';
import { readZoneCounts, streamHits, usesSpin } from '../engine/readout.ts';
import { type Cell, csvLine } from '../formats/csv-writing.ts';
import { zoneNames } from '../scene/parts.ts';
import type { ZoneState } from '../scene/types.ts';
import { STEP, type Stepper } from './stepper.ts';

// The CSV tables of `carom run`. Each is made row by row, only as fast as it is read.

/** Characters that are gathered for one write. */
const CHUNK = 1 << 16;

/** Gathers rows, and passes them on when there are many or at `flush`. */
export class CsvOutput {
  private text = '';

  constructor(private readonly write: (text: string) => void) {}

  add(row: Cell[]): void {
    this.text += `${csvLine(row)}\n`;
    if (this.text.length >= CHUNK) this.flush();
  }

  flush(): void {
    if (this.text) this.write(this.text);
    this.text = '';
  }
}

/** Returns a function that passes on the cells that only a scene with spin has. They come last in a row. */
function withSpin({ world }: Stepper): <Item extends Cell>(...cells: Item[]) => Item[] {
  const isUsed = usesSpin(world);
  return (...cells) => (isUsed ? cells : []);
}

export function trajectories(output: CsvOutput, stepper: Stepper, every: number): void {
  const names = [...(['x', 'y', 'vx', 'vy'] as const), ...withSpin(stepper)('spin', 'spinX', 'spinY')];
  output.add(['time', 'id', ...names]);
  for (const { time, world } of stepper.samples(every)) {
    for (const sphere of world.spheres()) output.add([time, sphere.id, ...names.map((name) => sphere[name])]);
    output.flush();
  }
}

/** The app's headings for zones. The app sums zones of one kind and label; here their ids keep them apart. */
function zoneHeadings(zones: ZoneState[]): string[] {
  const names = zoneNames(zones);
  const keys = zones.map(({ kind, label }, place) => keyOfLine({ kind, name: label || names[place] }));
  return zones.map(({ kind, id }, place) => {
    const key = keys[place];
    return keys.indexOf(key) === keys.lastIndexOf(key) ? key : key.replace(kind, `${kind} ${id}`);
  });
}

export function measurements(output: CsvOutput, stepper: Stepper, every: number): void {
  const others = ['centerOfMassX (m)', 'centerOfMassY (m)', 'approximations', 'spheres'];
  const start = stepper.world;
  const extras = extraColumnsOf([start.measure()], {
    spin: usesSpin(start),
    links: start.links().length > 0,
    heat: start.walls().some(({ temperature }) => temperature !== undefined),
  });
  output.add([...ROW_HEADINGS, ...others, ...zoneHeadings(start.zones()), ...extras.map(extraHeading)]);
  for (const { time, world } of stepper.samples(every)) {
    const measurement = world.measure();
    const { centerOfMass, approximations } = measurement;
    const otherCells = [centerOfMass.x, centerOfMass.y, approximations, world.count];
    output.add([
      ...cellsOf(rowOf(time, measurement)),
      ...otherCells,
      ...readZoneCounts(world),
      ...extras.map((column) => measurement[column]),
    ]);
    output.flush();
  }
}

export function collisions(output: CsvOutput, stepper: Stepper): void {
  const ifSpin = withSpin(stepper);
  output.add([
    'time',
    'a',
    'b',
    'wall',
    'pointX',
    'pointY',
    'normalX',
    'normalY',
    'impulse',
    ...ifSpin('frictionImpulse'),
  ]);
  streamHits(stepper.world, ({ time, a, b, wall, point, normal, impulse, frictionImpulse }) =>
    output.add([time, a, b, wall, point.x, point.y, normal.x, normal.y, impulse, ...ifSpin(frictionImpulse)]),
  );
  // At whole steps the world is never a copy, so its listener hears the whole run.
  for (const _ of stepper.samples(STEP)) output.flush();
}
