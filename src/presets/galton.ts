import type { WallInput, ZoneInput } from '../scene/types.ts';
import { YELLOW } from './colors.ts';
import { scaleFor, stack } from './layout.ts';
import { definePreset } from './preset.ts';
import { grain } from './spheres.ts';
import { bothSides } from './track.ts';

// Lengths are in metres, from the top of the first pin. Pins are 1 apart.

const ROWS = 8;
const BINS = ROWS + 1;
const BEAD = { minRadius: 0.073, maxRadius: 0.085, restitution: 0.5 };
const LOAD_PITCH = 2.04 * BEAD.maxRadius;

/**
 * A pin is a short, thick wall. A bead rattles down the lane between two, and so forgets which side it came
 * from. With less bounce it would hug the far wall, and with more it would fly on: either widens the bell.
 * These sizes and the restitution are matched so that it goes on the same way half the time.
 */
const PIN = { thickness: 0.52, length: 0.6, gap: 0.8, restitution: 0.33 };
const ROW_HEIGHT = PIN.length + PIN.gap;
/**
 * A stud above the neck leaves two gaps of just over two beads, which keep the stream thin. Beads now and then
 * arch over so narrow a gap, but the flow through the other one breaks the arch.
 */
const STUD = { thickness: 0.16, gap: 0.37 };

/** The hopper and the bins at the size that holds `capacity` beads. For more beads both grow, and the pins stay. */
const BOARD = { capacity: 400, bins: 3.8, thickness: 0.12 };
/** The slope of the hopper's floor. */
const SLOPE = 0.4;
/** The slope of the outermost chute to larger bins. A flatter one would be too narrow for beads to pass each other. */
const CHUTE_SLOPE = 0.8;

const topOf = (row: number): number => -row * ROW_HEIGHT;
const bottomOf = (row: number): number => topOf(row) - PIN.length;
/** The pins at the ends of a row only guide. Row −1 has no others: it is the hopper's neck. */
const endOf = (row: number): number => row / 2 + 1;

function pins(): WallInput[] {
  const walls: WallInput[] = [];
  for (let row = -1; row < ROWS; row++) {
    for (let x = -endOf(row); x <= endOf(row); x++)
      walls.push({ x1: x, y1: topOf(row), x2: x, y2: bottomOf(row), thickness: PIN.thickness });
  }
  return walls;
}

function stud(): WallInput {
  const reach = (PIN.thickness + STUD.thickness) / 2 + STUD.gap;
  const y = topOf(-1) + Math.sqrt(reach * reach - endOf(-1) * endOf(-1));
  return { x1: 0, y1: y, x2: 0, y2: y + 0.01, thickness: STUD.thickness };
}

/** Closes the gaps between the pins at the right ends of the rows. */
function edge(): WallInput[] {
  return Array.from({ length: ROWS }, (_, row) => ({
    x1: endOf(row - 1),
    y1: bottomOf(row - 1),
    x2: endOf(row),
    y2: topOf(row),
  }));
}

/** The walls between the bins. Under the last row they spread out to `scale` apart. */
function dividers(scale: number, spreadFrom: number, binTop: number, floor: number): WallInput[] {
  return Array.from({ length: BINS + 1 }, (_, index) => index - BINS / 2).flatMap((x) => [
    { x1: x, y1: bottomOf(ROWS - 1), x2: x, y2: spreadFrom },
    ...(binTop < spreadFrom ? [{ x1: x, y1: spreadFrom, x2: x * scale, y2: binTop }] : []),
    { x1: x * scale, y1: binTop, x2: x * scale, y2: floor },
  ]);
}

export const galton = definePreset({
  title: 'Galton board',
  description:
    'Each of eight rows of pins sends a bead left or right. No single path can be foretold, yet the bins fill ' +
    'in the shape of a bell: the binomial distribution.',
  view: { projection: 'top', binomial: true },
  defaults: { count: BOARD.capacity, seed: 1 },
  build({ count }, random) {
    const scale = scaleFor(count, BOARD.capacity);
    const width = (BINS + 1) * scale;
    // The hopper's floor runs onto the neck's pins at a tangent, so that no bead is left on a ledge.
    const lip = {
      x: endOf(-1),
      y: topOf(-1) + ((PIN.thickness - BOARD.thickness) / 2) * Math.sqrt(1 + SLOPE * SLOPE),
    };
    const brim = lip.y + SLOPE * (width / 2 - lip.x);
    const margin = (BOARD.thickness + LOAD_PITCH) / 2;
    const reachAt = (y: number): number =>
      Math.min(lip.x + (y - lip.y - 2 * margin) / SLOPE, width / 2 - margin);
    const centres = stack(count, LOAD_PITCH, stud().y2 + STUD.thickness / 2 + margin, reachAt);
    const spreadFrom = bottomOf(ROWS - 1) - PIN.gap;
    const binTop = spreadFrom - (CHUTE_SLOPE * (scale - 1) * BINS) / 2;
    const [ceiling, floor] = [Math.max(brim, centres[count - 1].y) + 2 * margin, binTop - BOARD.bins * scale];
    const height = ceiling - floor;
    const lift = (y: number): number => Math.max(y - floor, 0) - height / 2;

    const hopperFloor = { x1: lip.x, y1: lip.y, x2: width / 2, y2: brim };
    const thin = [...bothSides([hopperFloor, ...edge()]), ...dividers(scale, spreadFrom, binTop, floor)];
    const walls = [...thin.map((wall) => ({ ...wall, thickness: BOARD.thickness })), ...pins(), stud()];
    const bins = Array.from(
      { length: BINS },
      (_, bin): ZoneInput => ({
        kind: 'counter',
        x: (bin - ROWS / 2) * scale,
        y: lift((binTop + floor) / 2),
        width: scale,
        height: binTop - floor,
      }),
    );
    return {
      table: { width, height, restitution: PIN.restitution },
      // The tilt sets the pace alone, and a stronger one shortens the wait for more beads.
      // 400 beads take 23 s to run through, and 2,000 take 53 s.
      gravity: { x: 0, y: -6 * scale },
      walls: walls.map((wall) => ({ ...wall, y1: lift(wall.y1), y2: lift(wall.y2) })),
      zones: bins,
      spheres: centres.map(({ x, y }) => grain({ x, y: lift(y) }, BEAD, YELLOW, random)),
    };
  },
});
