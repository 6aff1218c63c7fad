import { MOTION_STRIDE } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { middleOf } from '../../scene/parts.ts';
import type { WallState } from '../../scene/types.ts';
import { clamp, sumOver } from '../../scene/vector.ts';
import { type Card, type CardHost, INKS, SERIES } from './card.ts';
import { Plot } from './plot.ts';

const STRIPS = 16;
/** In this many simulated seconds, a reading fades to 1/e of its weight. */
const MEMORY = 3;
/** The first reading counts for a tenth of a second. A strip with under half of one such sphere is empty. */
const FIRST_WEIGHT = 0.1 / MEMORY;

type Axis = 'x' | 'y';
type Point = { place: number; kT: number };

export const isHeated = ({ temperature }: Pick<WallState, 'temperature'>): boolean =>
  temperature !== undefined;

/** The axis that the heated walls face along, and the places and temperatures of those that do. */
export function heatedEnds(walls: readonly WallState[]): { axis: Axis; ends: Point[] } {
  const heated = walls.filter(isHeated);
  const uprightness = ({ x1, y1, x2, y2 }: WallState): number => Math.abs(y2 - y1) - Math.abs(x2 - x1);
  const sign = sumOver(heated, uprightness) >= 0 ? 1 : -1;
  const axis = sign > 0 ? 'x' : 'y';
  const ends = heated
    .filter((wall) => sign * uprightness(wall) >= 0)
    .map((wall) => ({ place: middleOf(wall)[axis], kT: wall.temperature ?? 0 }));
  return { axis, ends };
}

/** The free spheres' mean kinetic energy in equal strips of the table, as a running mean. */
export class TemperatureProfile {
  private readonly strips = Array.from({ length: STRIPS }, () => ({ count: 0, place: 0, energy: 0 }));
  private last: { key: string; time: number } | null = null;

  /** `length` is the table's along the axis. The mean begins anew in another `era`, and when time goes back. */
  look({ time, motion, traits, count }: Frame, axis: Axis, length: number, era: number): Point[] {
    const { strips, last } = this;
    const key = `${era} ${axis} ${length}`;
    const kept = last?.key === key && time >= last.time ? Math.exp((last.time - time) / MEMORY) : 0;
    this.last = { key, time };
    const weight = kept === 0 ? FIRST_WEIGHT : 1 - kept;
    for (const strip of strips) for (const sum of ['count', 'place', 'energy'] as const) strip[sum] *= kept;
    for (let index = 0, at = 0; index < count; index++, at += MOTION_STRIDE) {
      if (traits.fixed[index]) continue;
      const place = motion[axis === 'x' ? at : at + 1];
      const strip = strips[clamp(Math.floor((place / length + 0.5) * STRIPS), 0, STRIPS - 1)];
      strip.count += weight;
      strip.place += weight * place;
      strip.energy += (weight * traits.mass[index] * (motion[at + 2] ** 2 + motion[at + 3] ** 2)) / 2;
    }
    return strips.flatMap(({ count, place, energy }) =>
      count > FIRST_WEIGHT / 2 ? { place: place / count, kT: energy / count } : [],
    );
  }
}

export function createTemperatureCard({ signal }: CardHost): Card {
  const profile = new TemperatureProfile();
  const plot = new Plot(signal, {
    description: 'Chart of kT against position, with the heated walls’ own',
    unit: 'm',
    lines: [
      { label: 'Gas', color: SERIES[0], shape: 'dots' },
      { label: 'Walls', color: INKS.total, shape: 'ring' },
    ],
  });
  const card: Card = {
    parts: [plot.element],
    draw({ frame, status }) {
      const { axis, ends } = heatedEnds(frame.walls);
      const length = status.settings.table[axis === 'x' ? 'width' : 'height'];
      const gas = profile.look(frame, axis, length, status.era);
      const points = [...gas, ...ends].sort((first, second) => first.place - second.place);
      const lines = [gas, ends].map((own) =>
        own.length > 0 ? points.map((point) => (own.includes(point) ? point.kT : null)) : null,
      );
      plot.show(
        points.map(({ place }) => place),
        lines,
        [-length / 2, length / 2],
      );
      card.title = `kT (J) against ${axis}`;
      return `Each dot is the mean kinetic energy in one strip of the table, over the last ${MEMORY} s or so.`;
    },
  };
  return card;
}
