// A 9-foot table, to the World Pool-Billiard Association's equipment specifications. Lengths are in metres.

import { CUE_LABEL, labelOfBall } from '../scene/pool-balls.ts';
import type { Scene, SphereInput, Vector, WallInput, ZoneInput } from '../scene/types.ts';
import type { SceneView } from '../scene/view.ts';
import { ballColor } from './colors.ts';
import type { Size } from './layout.ts';
import { bothSides, placed } from './track.ts';

const INCH = 0.0254;
/** The playing area, between the cushions' noses. */
const BED = { width: 2.54, height: 1.27 };
/** From one sight on a rail to the next. */
export const DIAMOND = BED.width / 8;
/** The cushions are walls, which stand on the table along its rails. */
const CUSHION = 2 * INCH;
export const POOL_TABLE = { width: 2.6416, height: 1.3716 };

/** The x of the spot on which the cue ball starts, on a table of this width. The rack stands opposite. */
export function headSpotOn(width: number): number {
  return (-BED.width / 4) * (width / POOL_TABLE.width);
}

/** The angle between a jaw's face and the rail behind it. */
interface Cut {
  sine: number;
  cosine: number;
}

/** A mouth is measured from nose to nose, and the shelf from there to the hole. The cuts are 142° and 104°. */
const CORNER = {
  mouth: 4.5 * INCH,
  shelf: 1.5 * INCH,
  radius: 2.4 * INCH,
  cut: { sine: 0.6156614753256583, cosine: 0.788010753606722 },
};
const SIDE = {
  mouth: 5 * INCH,
  radius: CUSHION,
  cut: { sine: 0.9702957262759965, cosine: 0.24192189559966773 },
};
/** From where two noses would meet to where each ends. */
const CORNER_GAP = CORNER.mouth * Math.sqrt(0.5);

/** The thickness of the walls that make a cushion's nose and jaws, and of the wall that fills it from behind. */
const FACE = CUSHION / 2;
const FILLING = 1.5 * CUSHION;

/** One end of a cushion: where its nose ends, and which way along x the pocket lies. */
interface End {
  x: number;
  way: 1 | -1;
  cut: Cut;
}

/** The point that is `depth` behind the nose, and `inside` behind the jaw's face. */
function behind({ x, way, cut }: End, depth: number, inside: number): number {
  return x + (way * (depth * cut.cosine - inside)) / cut.sine;
}

/** A cushion along x, against a rail at this y. */
function cushion(first: End, second: End, rail: number): WallInput[] {
  const nose = rail - CUSHION + FACE / 2;
  const knuckle = (end: End): number => behind(end, FACE / 2, FACE / 2);
  // A hair short of the jaws' faces, so that no ball touches the filling.
  const filled = (end: End): number => behind(end, CUSHION, 0.51 * FILLING);
  return [
    { x1: knuckle(first), y1: nose, x2: knuckle(second), y2: nose, thickness: FACE },
    ...[first, second].map((end) => ({
      x1: knuckle(end),
      y1: nose,
      x2: behind(end, CUSHION, FACE / 2),
      y2: rail,
      thickness: FACE,
    })),
    { x1: filled(first), y1: rail, x2: filled(second), y2: rail, thickness: FILLING },
  ];
}

function cushions(): WallInput[] {
  const atCorner = (length: number, way: 1 | -1): End => ({
    x: way * (length / 2 - CORNER_GAP),
    way,
    cut: CORNER.cut,
  });
  const atSide: End = { x: SIDE.mouth / 2, way: -1, cut: SIDE.cut };
  const long = cushion(atSide, atCorner(BED.width, 1), POOL_TABLE.height / 2);
  const short = cushion(atCorner(BED.height, -1), atCorner(BED.height, 1), POOL_TABLE.width / 2).map(
    ({ x1, y1, x2, y2, thickness }) => ({ x1: y1, y1: x1, x2: y2, y2: x2, thickness }),
  );
  return bothSides([...long, ...long.map((wall) => placed(wall, { x: 1, y: -1 })), ...short]);
}

function pockets(): ZoneInput[] {
  const pastNoses = (CORNER.shelf + CORNER.radius - CORNER.mouth / 2) * Math.sqrt(0.5);
  const corner: Vector = { x: BED.width / 2 + pastNoses, y: BED.height / 2 + pastNoses };
  return [1, -1].flatMap((up): ZoneInput[] => [
    { kind: 'pocket', x: -corner.x, y: up * corner.y, radius: CORNER.radius },
    { kind: 'pocket', x: 0, y: (up * POOL_TABLE.height) / 2, radius: SIDE.radius },
    { kind: 'pocket', x: corner.x, y: up * corner.y, radius: CORNER.radius },
  ]);
}

/** The usual measured values. The cloth slows a rolling ball at 0.01 g, and a sliding one at 0.2 g. */
const SURFACES = {
  restitution: 0.82,
  contactFriction: 0.2,
  friction: 0.098,
  slidingFriction: 1.96,
  spinFriction: 0.3,
};
export const BALL_RADIUS = 0.028575;
const BALL = { mass: 0.17, mode: 'inelastic', restitution: 0.96, contactFriction: 0.05 } as const;

export const POOL_VIEW: SceneView = { pool: true, tool: 'aim', shootable: [CUE_LABEL] };

/** The table, with no balls on it. */
export function poolTable(): Scene & { table: Size } {
  return { table: { ...POOL_TABLE, ...SURFACES }, walls: cushions(), zones: pockets() };
}

/** 0 is the cue ball. */
export function poolBall(number: number, { x, y }: Vector): SphereInput {
  return { x, y, radius: BALL_RADIUS, ...BALL, color: ballColor(number), label: labelOfBall(number) };
}
