import { CUE_LABEL } from '../scene/pool-balls.ts';
import { ballColor } from './colors.ts';
import { triangle } from './layout.ts';
import { cushions, headSpotOn, POOL_TABLE, pockets } from './pool-table.ts';
import { definePreset } from './preset.ts';

const BALL = { radius: 0.028575, mass: 0.17, mode: 'inelastic', restitution: 0.96 } as const;
const MM = 0.001;
/** The mean gap between neighbours in the rack, and how far a seed may move a ball. */
const GAP = 0.4 * MM;
const HAIR = 0.003 * MM;
/**
 * Row by row, as for eight-ball: the 8 in the middle, and a solid and a stripe in the back corners. After each
 * number come the millimetres by which the ball is off its place in x and y. Gaps set the order of the hits: with
 * even ones, a centred break runs down the two edges and leaves the heart still. These were found by a search, and
 * give every ball over a seventh of the cue ball's speed.
 */
// biome-ignore format: a row of the rack to a line
const RACK = [
  [1, 0.15, 0.45],
  [10, 0.2, -0.05], [3, 0.25, -0.4],
  [6, 0.4, 0.05], [8, -0.1, -0.25], [13, 0.15, 0.35],
  [11, 0.25, 0.15], [4, -0.1, 0.25], [15, -0.3, 0.1], [2, 0.25, 0.05],
  [7, 0.4, 0.3], [14, -0.05, 0.1], [5, -0.25, -0.25], [9, -0.15, 0], [12, 0.05, 0.35],
];

export const pool = definePreset({
  title: 'Pool',
  description: 'Pull back from the cue ball and let go. Clear the table in the fewest shots.',
  invites: ['x', 'y'],
  view: { pool: true, tool: 'aim' },
  defaults: { seed: 1 },
  build(_, random) {
    const spot = -headSpotOn(POOL_TABLE.width);
    const racked = triangle(RACK.length, 2 * BALL.radius + GAP).map(({ x, y }, index) => {
      const [number, dx, dy] = RACK[index];
      return { number, x: spot + x + dx * MM + random.within(HAIR), y: y + dy * MM + random.within(HAIR) };
    });
    // Each ball's id is its number.
    const balls = [{ number: 0, x: -spot, y: 0 }, ...racked].sort((a, b) => a.number - b.number);
    return {
      table: { ...POOL_TABLE, restitution: 0.82, friction: 0.4 },
      walls: cushions(),
      zones: pockets(),
      spheres: balls.map(({ number, x, y }) => {
        const label = number === 0 ? CUE_LABEL : String(number);
        return { x, y, ...BALL, color: ballColor(number), label };
      }),
    };
  },
});
