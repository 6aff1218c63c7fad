import { NOTHING_SELECTED, type Selection } from '../../document/commands/selection.ts';
import { LENS, PRIMITIVES } from '../gpu/glsl.ts';
import { DRAW_ORDER, type Resources, type Shapes, setQuadCount } from '../gpu/resources.ts';
import { BAR_LIST, BAR_OUTLINE, BarList } from '../parts/bar-list.ts';
import { type Bar, edgeOf } from '../parts/bars.ts';
import type { PartData } from '../parts/part-data.ts';
import { HALO_LIGHT, HALO_STYLES, styleTable } from './halos.ts';

const MARKS = ['hovered', 'selected', 'held', 'zone'] as const;
/** A zone has no body to go round, so the light lies on its edge. */
const STYLES = { ...HALO_STYLES, zone: [0, 0.15, 0.95] };
/** CSS pixels from a wall's outline to the glow's end. */
const GLOW_REACH = 12;

const VERTEX = /* glsl */ `
  ${LENS}
  ${PRIMITIVES}
  ${BAR_LIST}
  ${styleTable(MARKS.map((mark) => STYLES[mark]))}
  varying vec3 style;

  void main() {
    readPiece(quadIndex());
    style = STYLES[int(barLook.z)];
    placeCorner(quadCorner(), barLook.y, 0.0, ${GLOW_REACH + 2}.0);
  }
`;

const FRAGMENT = /* glsl */ `
  ${LENS}
  ${BAR_OUTLINE}
  ${HALO_LIGHT}
  varying vec3 style;

  void main() {
    vec2 point = planePoint(gl_FragCoord.xy, barLook.y);
    vec2 local = inBar(point);
    if (!isInPiece(alongBar(local))) discard;
    float pixel = pixelSize(toView(vec3(point, barLook.y)));
    float outside = (length(fromLine(local)) - drawnHalfThickness(pixel)) / pixel;
    float fade = clamp(1.0 - outside / (${GLOW_REACH}.0 * pixelRatio), 0.0, 1.0);
    float light = mix(style.z, style.y * fade * fade, clamp(0.5 + outside, 0.0, 1.0));
    gl_FragColor = haloLight(abs(outside - 3.0 * pixelRatio) - 0.8 * pixelRatio, style.x, light);
  }
`;

/** Outlines round the walls that are under the pointer, selected or held, and round selected zones. */
export class WallHalos {
  readonly layer: Shapes;
  selection: Selection = NOTHING_SELECTED;
  private readonly list: BarList;
  /** What the list was last made from. */
  private sources: unknown[] = [];

  constructor(
    resources: Resources,
    private readonly parts: PartData,
  ) {
    this.list = new BarList(resources.table());
    const uniforms = { bars: this.list.table.uniform };
    this.layer = resources.triangles(
      { uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT, transparent: true, depthTest: false },
      DRAW_ORDER.wallHalos,
    );
  }

  update(): void {
    const { parts, selection } = this;
    const sources = [selection, parts.marks, parts.still, parts.sliding, parts.zones];
    if (sources.every((source, at) => source === this.sources[at])) return;
    this.sources = sources;
    const { hovered, held } = parts.marks;
    const barsOf = (ids: readonly number[]): Bar[] => ids.flatMap((id) => parts.drawn(id)?.bars[0] ?? []);
    const zoneIds = new Set(selection.zones);
    const bars = {
      hovered: barsOf(hovered === null || held.includes(hovered) ? [] : [hovered]),
      selected: barsOf(selection.walls),
      held: barsOf(held),
      zone: parts.zones.filter(({ id }) => zoneIds.has(id)).flatMap(edgeOf),
    };
    this.list.begin(Object.values(bars).flat());
    for (const [style, mark] of MARKS.entries()) for (const bar of bars[mark]) this.list.add(bar, style);
    setQuadCount(this.layer, this.list.pieces);
  }
}
