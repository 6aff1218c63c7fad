import type { DataTable } from '../gpu/data-table.ts';
import { DRAW_ORDER, Quads, type Resources } from '../gpu/resources.ts';
import { HALO_LIGHT, HALO_STYLES, styleTable } from '../kind/kind-view.ts';
import { hexOf } from '../theme/palette.ts';
import { BAR_STYLES, type Bar, onTable } from './bars.ts';

/** Radians. An arc is drawn in pieces no longer than this, so that the boxes round them hold few empty pixels. */
const LONGEST_PIECE = Math.PI / 8;
const RECORDS_PER_PIECE = 5;
/** Stands for infinity, which not every GPU keeps. */
const ENDLESS = 1e15;

/** A bar as both stages of a shader see it. */
const BAR_VARYINGS = /* glsl */ `
  // The origin, and the unit vector of the x axis.
  varying vec4 barAxes;
  // Curvature, half chord, sagitta and half thickness.
  varying vec4 barShape;
  // Base, top, style, and heat or -1.
  varying vec4 barLook;
  // The bar's own colour in sRGB, and 1 if it has one.
  varying vec4 barColor;
  // The stretch of the bar that this piece draws, in metres from its middle.
  varying vec2 barPiece;
  ${BAR_STYLES.map((style, index) => `const int ${style.toUpperCase()}_BAR = ${index};`).join('\n')}
`;

/** Reads a BarList in a vertex shader.  */
export const BAR_LIST = /* glsl */ `
  ${BAR_VARYINGS}
  vec4 boxAxes;
  vec2 boxReach;

  void readPiece(int piece) {
    int first = piece * ${RECORDS_PER_PIECE};
    barAxes = record(records, first);
    barShape = record(records, first + 1);
    vec4 look = record(records, first + 2);
    barLook = vec4(look.xy, floor(look.z), fract(look.z) * 4.0 - 1.0);
    barColor = look.w < 0.0 ? vec4(0.0) : vec4(unpackColor(look.w), 1.0);
    boxAxes = record(records, first + 3);
    vec4 last = record(records, first + 4);
    boxReach = last.xy;
    barPiece = last.zw;
  }

  vec2 boxPoint(vec2 local) { return boxAxes.xy + local.x * boxAxes.zw + local.y * vec2(-boxAxes.w, boxAxes.z); }

  // Puts the vertex at a corner of the box round the piece, widened by some metres and some CSS pixels.
  void placeCorner(vec2 corner, float height, float metres, float pixels) {
    float pixel = abs(pixelSize(toView(vec3(boxPoint(corner * boxReach), height))));
    vec2 point = boxPoint(corner * (boxReach + metres + pixels * pixelRatio * pixel));
    gl_Position = projectionMatrix * vec4(toView(vec3(point, height)), 1.0);
  }
`;

/** The outline of a bar, for fragment shaders. */
export const BAR_OUTLINE = /* glsl */ `
  ${BAR_VARYINGS}

  int barStyle() { return int(barLook.z + 0.5); }
  vec2 toBar(vec2 direction) { return vec2(dot(direction, barAxes.zw), dot(direction, vec2(-barAxes.w, barAxes.z))); }
  vec2 fromBar(vec2 direction) { return direction.x * barAxes.zw + direction.y * vec2(-barAxes.w, barAxes.z); }
  vec2 inBar(vec2 point) { return toBar(point - barAxes.xy); }
  vec2 fromEnd(vec2 local) { return vec2(abs(local.x) - barShape.y, local.y + barShape.z); }

  // To a point in the bar's axes, from the nearest point of its middle line. See distanceToBar.
  vec2 fromLine(vec2 local) {
    float curvature = barShape.x;
    vec2 past = fromEnd(local);
    if (past.x * (1.0 - curvature * barShape.z) > past.y * curvature * barShape.y) {
      return vec2(local.x < 0.0 ? -past.x : past.x, past.y);
    }
    vec2 outward = vec2(curvature * local.x, 1.0 + curvature * local.y);
    float size = max(length(outward), 1e-9);
    return outward / size * (curvature * dot(local, local) + 2.0 * local.y) / (1.0 + size);
  }

  // Metres along the bar from its middle.
  float alongBar(vec2 local) {
    float curvature = barShape.x;
    return curvature * barShape.y < 0.02 ? local.x : atan(curvature * local.x, 1.0 + curvature * local.y) / curvature;
  }

  // The boxes of an arc's pieces overlap, and this gives each pixel to one of them.
  bool isInPiece(float along) { return along >= barPiece.x && along < barPiece.y; }

  // A wall with no thickness still shows. 'pixel' is in metres.
  float drawnHalfThickness(float pixel) { return max(barShape.w, 1.2 * pixelRatio * pixel); }
`;

/** Half the angle that a bar turns through, in radians. */
function halfAngleOf({ halfChord, sagitta }: Bar): number {
  return 2 * Math.atan2(sagitta, halfChord);
}

function piecesOf(bar: Bar): number {
  return Math.max(Math.ceil((2 * halfAngleOf(bar)) / LONGEST_PIECE), 1);
}

/** Bars, cut into pieces that each fit a slim box, where shaders can read them. */
export class BarList {
  pieces = 0;

  constructor(readonly table: DataTable) {}

  /** Empties the list, and makes room for these bars. */
  begin(bars: readonly Bar[]): void {
    this.table.reserve(RECORDS_PER_PIECE * bars.reduce((sum, bar) => sum + piecesOf(bar), 0));
    this.pieces = 0;
  }

  /** A shader with styles of its own gives its own number. */
  add(bar: Bar, style = BAR_STYLES.indexOf(bar.style)): void {
    const count = piecesOf(bar);
    for (let piece = 0; piece < count; piece++) this.writePiece(bar, style, piece, count);
  }

  private writePiece(bar: Bar, style: number, piece: number, count: number): void {
    const { origin, axis, curvature, halfThickness } = bar;
    const { table } = this;
    const first = RECORDS_PER_PIECE * this.pieces++;
    table.set(first, origin.x, origin.y, axis.x, axis.y);
    table.set(first + 1, curvature, bar.halfChord, bar.sagitta, halfThickness);
    // The heat goes in the style's fraction.
    const look = style + ((bar.heat ?? -1) + 1) / 4;
    table.set(first + 2, bar.base, bar.top, look, bar.color ? hexOf(bar.color) : -1);

    const halfAngle = halfAngleOf(bar) / count;
    const angleAt = (place: number): number => halfAngle * (2 * place - count);
    const [sin, cos] = [Math.sin(angleAt(piece + 0.5)), Math.cos(angleAt(piece + 0.5))];
    const radius = count > 1 ? 1 / curvature : 0;
    const halfChord = count > 1 ? radius * Math.sin(halfAngle) : bar.halfChord;
    const halfSagitta = (halfChord * Math.tan(halfAngle / 2)) / 2;
    const middle = onTable(bar, (radius - halfSagitta) * sin, (radius - halfSagitta) * cos - radius);
    table.set(first + 3, middle.x, middle.y, axis.x * cos + axis.y * sin, axis.y * cos - axis.x * sin);
    table.set(
      first + 4,
      halfChord + halfThickness,
      halfSagitta + halfThickness,
      piece > 0 ? radius * angleAt(piece) : -ENDLESS,
      piece < count - 1 ? radius * angleAt(piece + 1) : ENDLESS,
    );
  }
}

const HALO_NAMES = ['hovered', 'selected', 'held', 'zone'] as const;
type HaloName = (typeof HALO_NAMES)[number];
/** A zone has no body to go round, so the light lies on its edge. */
const STYLES = { ...HALO_STYLES, zone: [0, 0.15, 0.95] };
/** CSS pixels from a wall's outline to the glow's end. */
const GLOW_REACH = 12;

const VERTEX = /* glsl */ `
  ${BAR_LIST}
  ${styleTable(HALO_NAMES.map((mark) => STYLES[mark]))}
  varying vec3 style;

  void main() {
    readPiece(quadIndex());
    style = STYLES[int(barLook.z)];
    placeCorner(quadCorner(), barLook.y, 0.0, ${GLOW_REACH + 2}.0);
  }
`;

const FRAGMENT = /* glsl */ `
  ${BAR_OUTLINE}
  ${HALO_LIGHT}
  varying vec3 style;

  void main() {
    vec2 point = planePoint(gl_FragCoord.xy, barLook.y);
    vec2 local = inBar(point);
    if (!isInPiece(alongBar(local))) discard;
    float pixel = pixelSize(toView(vec3(point, barLook.y)));
    float outside = (length(fromLine(local)) - drawnHalfThickness(pixel)) / pixel;
    gl_FragColor = haloLight(style, outside, vec3(3.0, 0.8, ${GLOW_REACH}));
  }
`;

/** Outlines round bars, in one draw call. */
export class BarHalos extends Quads {
  private readonly list = new BarList(this.records);
  private readonly bars: Record<HaloName, readonly Bar[]> = { hovered: [], selected: [], held: [], zone: [] };

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.wallHalos, { shaders: [VERTEX, FRAGMENT], depthTest: false });
  }

  /** The halos that are left out stay as they are. */
  show(changes: Partial<Record<HaloName, readonly Bar[]>>): void {
    const bars = Object.assign(this.bars, changes);
    this.list.begin(Object.values(bars).flat());
    for (const [style, name] of HALO_NAMES.entries()) for (const bar of bars[name]) this.list.add(bar, style);
    this.setCount(this.list.pieces);
  }
}
