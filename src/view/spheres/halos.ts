import { DRAW_ORDER, Quads, type Resources } from '../gpu/resources.ts';
import { HALO_LIGHT, HALO_STYLES, type Highlights, styleTable } from '../kind/kind-view.ts';
import { SPHERE_DATA, type SphereData } from './sphere-data.ts';

/** A `member` is one of several that are selected. */
const MARKS = ['hovered', 'selected', 'held', 'member', 'followed'] as const;
const STYLES = { ...HALO_STYLES, member: [0.9, 0, 0.1], followed: [0.4, 0, 0] };

const VARYINGS = /* glsl */ `
  // The centre in view space, and the radius.
  varying vec4 ball;
  varying vec3 style;
  // CSS pixels from the sphere's outline to the ring.
  varying float gap;
  // Half of the ring's width, in CSS pixels.
  varying float halfWidth;
  // CSS pixels from the sphere's outline to the glow's end.
  const float REACH = 14.0;
`;

const VERTEX = /* glsl */ `
  ${SPHERE_DATA}
  ${VARYINGS}
  ${styleTable(MARKS.map((mark) => STYLES[mark]))}

  void main() {
    vec4 halo = record(records, quadIndex());
    float radius = record(sphereTraits, int(halo.x)).x;
    vec3 center = toView(vec3(spherePosition(int(halo.x)), radius));
    float pixel = pixelSize(center) * pixelRatio;
    bool isMember = int(halo.y) == ${MARKS.indexOf('member')};
    ball = vec4(center, isMember ? radius : max(radius, 2.0 * pixel));
    style = STYLES[int(halo.y)];
    // In a crowd, rings that stood off their spheres would merge into one sheet.
    gap = isMember ? min(0.15 * radius / pixel, 3.5) : 3.5;
    // A small member's ring is thin and faint, so that its colour still shows.
    halfWidth = isMember ? clamp(0.1 * radius / pixel, 0.4, 0.9) : 0.9;
    if (isMember) style.xz *= clamp(0.12 * radius / pixel, 0.45, 1.0);
    gl_Position = aroundBall(center, ball.w + (style.y > 0.0 ? REACH : gap + 3.0) * pixel);
  }
`;

const FRAGMENT = /* glsl */ `
  ${VARYINGS}
  ${HALO_LIGHT}

  void main() {
    vec3 offset = offsetToRay(viewOrigin(gl_FragCoord.xy), viewSight(gl_FragCoord.xy), ball.xyz);
    float outside = (length(offset) - ball.w) / pixelSize(ball.xyz);
    gl_FragColor = haloLight(style, outside, vec3(gap, halfWidth, REACH));
  }
`;

/** Rings round the spheres that are under the pointer, selected, held or followed. */
export class Halos extends Quads {
  followed: number | null = null;
  /** The selection and the spheres that the table's first `count` records were made from. */
  private listed?: { selected: readonly number[]; ids: Int32Array; count: number; numbers: Float32Array };

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.halos, { shaders: [VERTEX, FRAGMENT], depthTest: false });
  }

  update(data: SphereData, { selected, hovered, held }: Highlights): void {
    const { records: table, followed, listed } = this;
    table.reserve(selected.length + held.length + 2);
    const isListed =
      listed?.selected === selected && listed.ids === data.ids && listed.numbers === table.numbers;
    let count = isListed ? listed.count : 0;
    const mark = (id: number, name: (typeof MARKS)[number]): void => {
      const index = data.indexOf(id);
      if (index >= 0) table.set(count++, index, MARKS.indexOf(name), 0, 0);
    };
    if (!isListed) {
      for (const id of selected) mark(id, selected.length > 1 ? 'member' : 'selected');
      this.listed = { selected, ids: data.ids, count, numbers: table.numbers };
    }
    if (followed !== null) mark(followed, 'followed');
    if (hovered !== null && !held.includes(hovered)) mark(hovered, 'hovered');
    for (const id of held) mark(id, 'held');
    this.setCount(count);
  }
}
