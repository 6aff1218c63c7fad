import { BufferGeometry, Float32BufferAttribute } from 'three';
import { fromPolar } from '../../formats/polar.ts';
import type { Side, Table, Vector } from '../../scene/types.ts';
import { plus, times } from '../../scene/vector.ts';
import type { RailProfile } from '../theme/look.ts';
import { CUSHION_TOP, RAIL_TOP, railWidth, UNDERSIDE } from './rails.ts';

/** Anticlockwise, each a quarter turn after the one before. */
export const SIDES_IN_TURN: readonly Side[] = ['right', 'top', 'left', 'bottom'];

export const PLAIN_RAIL: RailProfile = [
  [0, 0, 180],
  [0, 0.33, 180],
  [0.015, 0.375, 140],
  [0.06, CUSHION_TOP, 104],
  [0.27, 0.44, 98],
  [0.27, 0.44, 160],
  [0.29, 0.48, 132],
  [0.34, RAIL_TOP, 94],
  [0.84, RAIL_TOP, 87],
  [0.92, 0.48, 62],
  [0.98, 0.42, 32],
  [1, 0.34, 4],
  [1, 0, 0],
  [0.86, UNDERSIDE, -20],
];
/** Where there is no rail, the cloth is turned over the edge of the bed. */
const OPEN_EDGE: RailProfile = [
  [-0.01, -0.001, 90],
  [0.04, -0.015, 55],
  [0.06, -0.06, 15],
  [0.06, -0.14, 0],
  [0, UNDERSIDE, -10],
];
const CORNER_STEPS = 10;

/** A profile's place: a corner of the cloth, and the quarter turns from +x to the way that is out. */
interface Section {
  corner: Vector;
  turns: number;
}

/** The table's edges: square inside, as the physics is, and round outside where two of a kind meet. */
export function createRailGeometry(table: Table, rail: RailProfile): BufferGeometry {
  const size = railWidth(table);
  const [positions, normals, indices]: number[][] = [[], [], []];
  const wayOf = (turns: number): Vector => fromPolar({ size: 1, angle: 90 * turns });

  /** Returns the index of the first point. */
  const addPoints = (profile: RailProfile, { corner, turns }: Section, normal?: Vector): number => {
    for (const [out, up, angle] of profile) {
      const { x, y } = plus(corner, wayOf(turns), out * size);
      const lean = fromPolar({ size: 1, angle });
      const level = normal ?? times(wayOf(turns), lean.x);
      positions.push(x, y, up * size);
      normals.push(level.x, level.y, normal ? 0 : lean.y);
    }
    return positions.length / 3 - profile.length;
  };
  const sweep = (profile: RailProfile, [start, ...sections]: Section[]): void => {
    addPoints(profile, start);
    for (const section of sections) {
      const first = addPoints(profile, section);
      for (let next = first + 1; next < first + profile.length; next++) {
        const here = next - profile.length;
        indices.push(here - 1, here, next, here - 1, next, next - 1);
      }
    }
  };
  /** The sawn end of a rail, which faces anticlockwise if `way` is 1 and clockwise if it is −1. */
  const cap = (section: Section, way: 1 | -1): void => {
    const profile: RailProfile = [[0.5, 0, 0], ...rail, [0, UNDERSIDE, 0], rail[0]];
    const middle = addPoints(profile, section, wayOf(section.turns + way));
    for (let point = middle + 2; point < middle + profile.length; point++)
      indices.push(middle, ...(way > 0 ? [point - 1, point] : [point, point - 1]));
  };

  const isOpen = (side: number): boolean => table.open?.includes(SIDES_IN_TURN[side % 4]) ?? false;
  const cornerAfter = (side: number): Vector => ({
    x: ((side === 0 || side === 3 ? 1 : -1) * table.width) / 2,
    y: ((side < 2 ? 1 : -1) * table.height) / 2,
  });
  for (let side = 0; side < 4; side++) {
    const start = { corner: cornerAfter((side + 3) % 4), turns: side };
    const end = { corner: cornerAfter(side), turns: side };
    const steps = isOpen(side) || !isOpen(side + 1) ? CORNER_STEPS : 0;
    const bend = Array.from({ length: steps }, (_, step) => ({ ...end, turns: side + (step + 1) / steps }));
    sweep(isOpen(side) ? OPEN_EDGE : rail, [start, end, ...bend]);
    if (!isOpen(side) && isOpen(side + 3)) cap(start, -1);
    if (!isOpen(side) && isOpen(side + 1)) cap(end, 1);
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setIndex(indices);
}
