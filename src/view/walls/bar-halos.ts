import { DRAW_ORDER, Quads, type Resources } from '../gpu/resources.ts';
import { HALO_LIGHT, HALO_STYLES, styleTable } from '../kind/kind-view.ts';
import { BAR_LIST, BAR_OUTLINE, BarList } from './bar-list.ts';
import type { Bar } from './bars.ts';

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
