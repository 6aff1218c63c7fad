import { reachOf } from '../../scene/parts.ts';
import type { Table, Zone } from '../../scene/types.ts';

/** Round pockets past this many run under the rails, as rectangular ones do. */
export const MOST_NOTCHES = 16;

/** The round pockets that reach past the cloth, and so are cut into the rails. */
export function notchesOf(zones: readonly Zone[], { width, height }: Table): Zone[] {
  return zones
    .filter(({ kind, x, y, radius }) => {
      if (kind !== 'pocket' || radius === undefined) return false;
      return Math.abs(x) + radius > width / 2 || Math.abs(y) + radius > height / 2;
    })
    .slice(0, MOST_NOTCHES);
}

/** A zone's outline as shaders take it: the middle, and the half width and height, or the radius and −1. */
export function zoneRecord(zone: Zone): [number, number, number, number] {
  const reach = reachOf(zone);
  return [zone.x, zone.y, reach.x, zone.radius === undefined ? reach.y : -1];
}

/** Distances to zones and to the holes of pockets, in metres and negative inside. */
export const HOLES = /* glsl */ `
  float toBox(vec2 point, vec2 reach) {
    vec2 beyond = abs(point) - reach;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
  }

  float toZone(vec2 point, vec4 zone) {
    return zone.w < 0.0 ? length(point - zone.xy) - zone.z : toBox(point - zone.xy, zone.zw);
  }

  // A hole leaves the outer part of a rail standing.
  float toHole(vec2 point, vec4 zone) { return max(toZone(point, zone), toBox(point, halfTable) - 0.74 * railWidth); }

  vec2 outOfHole(vec2 point, vec4 zone, float pixel) {
    vec2 nudge = vec2(pixel, 0.0);
    vec2 slope = vec2(toHole(point + nudge, zone), toHole(point + nudge.yx, zone)) - toHole(point, zone);
    return slope / max(length(slope), 1e-3 * pixel);
  }

  float rimWidth(vec4 zone) { return min(0.1 * railWidth, 0.14 * (zone.w < 0.0 ? zone.z : min(zone.z, zone.w))); }
`;

/** The half-round rim of a hole, at a share of the way across it.  */
export const RIM = /* glsl */ `
  /*<rim>*/ const vec3 RIM_COLOR = vec3(0.4, 0.25, 0.075); /*</rim>*/

  vec3 litRim(vec2 outward, float share, vec3 sight) {
    vec3 normal = normalize(vec3(outward * clamp(2.0 * share - 1.0, -1.0, 1.0), 0.9));
    float light = 0.1 + 0.55 * max(dot(normal, keyDirection), 0.0) + 1.6 * keyGlint(reflect(sight, normal), 0.5);
    return RIM_COLOR * light;
  }
`;
