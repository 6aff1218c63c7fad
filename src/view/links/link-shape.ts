import { Vector3 } from 'three';
import { isPivot, type Link } from '../../scene/links.ts';
import type { Table, Vector } from '../../scene/types.ts';
import {
  clamp,
  distance,
  dot,
  minus,
  normalized,
  perpendicular,
  plus,
  times,
  ZERO,
} from '../../scene/vector.ts';

// Where a link is drawn: in TypeScript for picking, and then the same in GLSL.

/** Radii, in gauges. A link's gauge is about the radius of its smaller sphere. */
export const RADII = {
  rod: 0.1,
  string: 0.042,
  spring: 0.42,
  wire: 0.055,
  joint: 0.21,
  knot: 0.13,
  head: 0.25,
  gear: 0.85,
};
/** On a pivot, a motor's gear is this share of its usual size, so that the sphere shows round it. */
export const PIVOT_GEAR = 0.75;
/** In radii of the smaller sphere: the largest gauge, and the least of a link that shows. */
const LARGEST_GAUGE = 1.6;
const LEAST_SHOWN = 0.9;
/** In the same radii, how far inside its outline a joint sits at least, so that it shows on a sphere's far side. */
const LEAST_INSET = 0.13;
/** In gauges, how far a pin's head stands over its sphere, without a motor and with one. */
const PIN_RISE = { plain: 0.1, driven: 0.38 };
/** A string with less than this share of its length to spare is taut. */
const TAUT = 2e-4;
/** How far a string's knots go round their spheres to face its sag: the slope's square, for each share of slack. */
const LEAN = 4.5;
/** A sag is found by halving, and a string's length from so many chords. */
const HALVINGS = 11;
const CHORDS = 10;

/** An end of a link. A fixed one has no radius. */
export interface End extends Vector {
  radius: number;
  /** A peg's top is flat, at the height of its radius. */
  isPeg?: boolean;
}

/** In metres. */
export interface LinkShape {
  gauge: number;
  /** The joints on the spheres, or the head of the post. */
  from: Vector3;
  to: Vector3;
  /** The length that shows of a slack string; 0 for any other link. */
  slackLength: number;
}

export function gaugeOf(first: number, second: number): number {
  if (second === 0) return first;
  return Math.min(Math.sqrt(first * second), LARGEST_GAUGE * Math.min(first, second));
}

/** `downhill` is the unit vector of the tilt, or zeros. */
export function shapeOf(link: Link, first: End, second: End, downhill: Vector): LinkShape {
  const isFixed = second.radius === 0;
  const smaller = isFixed ? first.radius : Math.min(first.radius, second.radius);
  const gauge = gaugeOf(first.radius, second.radius);
  const apart = distance(first, second);
  const way = normalized(minus(second, first));
  const joint = (end: End, gap: number, toward: Vector): Vector3 => {
    const { radius } = end;
    const hidden = (LEAST_SHOWN * smaller - (gap - first.radius - second.radius)) / (isFixed ? 1 : 2);
    const inset = Math.min((Math.max(hidden, LEAST_INSET * smaller) * smaller) / radius, radius);
    const { x, y } = plus(end, normalized(toward), radius - inset);
    return new Vector3(x, y, radius + (end.isPeg ? 0 : Math.sqrt(inset * (2 * radius - inset))));
  };
  const jointsWith = (lean: Vector): [Vector3, Vector3] => [
    joint(first, apart, plus(lean, way)),
    isFixed
      ? joint({ ...second, radius: gauge, isPeg: first.isPeg }, link.length, ZERO)
      : joint(second, apart, minus(lean, way)),
  ];
  const [from, to] = jointsWith(ZERO);
  if (isPivot(link)) to.z += gauge * PIN_RISE[link.motor === undefined ? 'plain' : 'driven'];
  const slack = link.kind === 'string' ? link.length * (1 - TAUT) - apart : 0;
  if (slack <= 0) return { gauge, from, to, slackLength: 0 };
  const lean = times(plus(downhill, way, -dot(downhill, way)), Math.sqrt((LEAN * slack) / link.length));
  const leaning = jointsWith(lean);
  return { gauge, from: leaning[0], to: leaning[1], slackLength: from.distanceTo(to) + slack };
}

/** Points along a link. A slack string hangs toward `downhill`, a unit vector, or else winds on the cloth. */
export function pathOf(
  { from, to, gauge, slackLength }: LinkShape,
  downhill: Vector,
  table: Table,
): Vector3[] {
  if (slackLength === 0) return [from, to];
  const isLevel = downhill.x === 0 && downhill.y === 0;
  const aside = isLevel
    ? perpendicular(normalized({ x: to.x - from.x || 1e-6 * gauge, y: to.y - from.y }))
    : downhill;
  const pathWith = (sag: number, chords: number): Vector3[] =>
    Array.from({ length: chords + 1 }, (_, at) => {
      const share = at / chords;
      const bow = 4 * share * (1 - share);
      const out = sag * bow * (isLevel ? Math.sin(8 * share + 0.7) : 1);
      const { x, y, z } = from.clone().lerp(to, share);
      return new Vector3(
        clamp(x + aside.x * out, -table.width / 2, table.width / 2),
        clamp(y + aside.y * out, -table.height / 2, table.height / 2),
        z + (RADII.string * gauge - z) * (1 - Math.exp((-1.5 * sag * bow * bow) / z)),
      );
    });
  let sag = 0;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    const tried = sag + slackLength / 2 ** halving;
    const reached = pathWith(tried, CHORDS).reduce(
      (sum, point, at, all) => sum + point.distanceTo(all[at - 1] ?? point),
      0,
    );
    if (reached < slackLength) sag = tried;
  }
  return pathWith(sag, 2 * CHORDS);
}

/** For a vertex shader that has SPHERE_DATA. */
export const LINK_SHAPE = /* glsl */ `
  // The unit vector of the tilt, or zeros.
  uniform vec2 downhill;

  // As in a LinkShape, but in gauges from 'origin', which is under the first sphere.
  vec3 origin, from, to;
  float gauge, slackLength;
  // The length that shows while the link has its own length, in gauges.
  float shownAtRest;

  // Between near spheres the joints climb toward their tops, so that some of the link always shows.
  // 'body' is a radius, and 1 for a peg.
  vec3 joint(vec2 center, vec2 body, vec2 way, float hidden, float smaller) {
    float radius = body.x;
    float inset = min(max(hidden, ${LEAST_INSET} * smaller) * smaller / radius, radius);
    return vec3(center + way * (radius - inset), radius + (1.0 - body.y) * sqrt(inset * (2.0 * radius - inset)));
  }

  // Each end is x, y, a radius and 1 for a peg. Lengths are in metres, and 'apart' is negative unless the link is a string.
  void shapeLink(vec4 first, vec4 second, float restLength, float apart, bool isPivot, bool isDriven) {
    bool isFixed = second.z == 0.0;
    float smaller = isFixed ? first.z : min(first.z, second.z);
    gauge = isFixed ? first.z : min(sqrt(first.z) * sqrt(second.z), ${LARGEST_GAUGE} * smaller);
    origin = vec3(first.xy, 0.0);
    vec2 far = (second.xy - first.xy) / gauge;
    vec2 radii = vec2(first.z, second.z) / gauge;
    smaller /= gauge;
    vec2 way = far / max(length(far), 1e-9);
    float least = ${LEAST_SHOWN} * smaller;
    float hidden = (least + radii.x + radii.y - length(far)) * (isFixed ? 1.0 : 0.5);
    shownAtRest = max(restLength / gauge - radii.x - radii.y, least);
    from = joint(vec2(0.0), vec2(radii.x, first.w), way, hidden, smaller);
    to = isFixed
      ? joint(far, vec2(1.0, first.w), vec2(0.0), least + 1.0 - restLength / gauge, 1.0)
      : joint(far, vec2(radii.y, second.w), -way, hidden, smaller);
    if (isPivot) to.z += isDriven ? ${PIN_RISE.driven} : ${PIN_RISE.plain};
    float slack = apart < 0.0 ? 0.0 : restLength * ${1 - TAUT} - apart;
    slackLength = slack > 0.0 ? distance(from, to) + slack / gauge : 0.0;
    if (slack <= 0.0 || way == vec2(0.0)) return;
    vec2 lean = (downhill - way * dot(downhill, way)) * sqrt(${LEAN} * slack / restLength);
    from = joint(vec2(0.0), vec2(radii.x, first.w), normalize(lean + way), hidden, smaller);
    if (!isFixed) to = joint(far, vec2(radii.y, second.w), normalize(lean - way), hidden, smaller);
  }

  vec3 alongString(float share, float sag) {
    bool isLevel = downhill == vec2(0.0);
    vec2 aside = isLevel ? normalize(vec2(from.y - to.y, to.x == from.x ? 1e-6 : to.x - from.x)) : downhill;
    float bow = 4.0 * share * (1.0 - share);
    vec3 point = mix(from, to, share);
    point.xy += aside * sag * bow * (isLevel ? sin(8.0 * share + 0.7) : 1.0);
    point.xy = clamp(point.xy, (-halfTable - origin.xy) / gauge, (halfTable - origin.xy) / gauge);
    point.z = mix(${RADII.string}, point.z, exp(-1.5 * sag * bow * bow / point.z));
    return point;
  }

  // The sag that gives a string its length. One that is drawn in few parts is measured as roughly.
  float sagOf(float whole, int parts) {
    int chords = whole > 0.0 ? min(parts, ${CHORDS}) : 0;
    int halvings = min(chords + 3, ${HALVINGS});
    float sag = 0.0;
    float stride = whole;
    for (int halving = 0; chords > 0 && halving < halvings; halving++) {
      stride *= 0.5;
      float reached = 0.0;
      vec3 last = from;
      for (int chord = 1; chord <= chords; chord++) {
        vec3 point = alongString(float(chord) / float(chords), sag + stride);
        reached += distance(point, last);
        last = point;
      }
      if (reached < whole) sag += stride;
    }
    return sag;
  }
`;
