import type { Table } from '../../scene/types.ts';
import { HOLES, MOST_NOTCHES, RIM } from './holes.ts';

/** The wood and the cushion that rails and walls are made of.  */
export const WOOD = /* glsl */ `
  const vec3 INLAY = vec3(0.72, 0.62, 0.42);

  vec3 cushionColor() { return clothColor * (0.71 - 0.1 * paleness); }

  /*<lamp>*/ const float LAMP_FALLOFF = 1.05; /*</lamp>*/

  // The lamp's light falls off toward the table's edges, though little on a pale cloth.
  float lampLight(vec2 point) {
    vec2 fromLamp = point / halfTable - vec2(-0.08, 0.04);
    return 1.38 / (1.0 + mix(LAMP_FALLOFF, 0.1, paleness) * dot(fromLamp, fromLamp));
  }

  // Lengths are in rail widths, along the grain and across it.
  vec3 woodColor(float along, float across, float pixel) {
    float fibres = noise(vec2(along * 0.9, across * 42.0)) - 0.5;
    float grain = noise(vec2(along * 0.22, across * 9.0)) + fibres * (1.0 - smoothstep(0.012, 0.05, pixel));
    return mix(darkWood, lightWood, 0.15 + 0.6 * grain);
  }

  // 'varnish' is 1 for wood and 0 for cloth.
  vec3 litTimber(vec3 albedo, float varnish, vec3 normal, vec3 sight) {
    vec3 mirrored = reflect(sight, normal);
    vec3 light = albedo * (KEY_COLOR * max(dot(normal, keyDirection), 0.0) + withWarmth(gathered(normal)) + 0.3 * paleness * (1.0 - abs(normal.z)));
    vec3 sheen = mix(gathered(mirrored), reflected(mirrored), 0.45).rgb;
    // What faces down sees the dark floor, and not the cloth.
    sheen *= smoothstep(-0.1, 0.2, mirrored.z);
    return light + varnish * (0.6 * sheen * fresnel(-dot(sight, normal)) + KEY_COLOR * 0.12 * keyGlint(mirrored, 0.3));
  }
`;

export type TableSize = Pick<Table, 'width' | 'height'>;

/** In rail widths: the top of the rails, the cushion's nose, and the table's underside. */
export const RAIL_TOP = 0.5;
export const CUSHION_TOP = 0.4;
export const UNDERSIDE = -0.75;

/** In metres, in proportion to the table, yet never so wide that it dwarfs a thin one. */
export function railWidth({ width, height }: TableSize): number {
  return Math.min(0.046 * Math.sqrt(width * height), 0.3 * Math.min(width, height));
}

/** The share of their full height that the rails have: low enough for small spheres to show behind them. */
export function railRise(table: TableSize, smallestRadius: number): number {
  if (smallestRadius === 0) return 1;
  const share = (1.6 * smallestRadius) / (CUSHION_TOP * railWidth(table));
  // In steps, so that most edits leave the rails alone.
  return Math.min(2 ** Math.round(Math.log2(Math.max(share, 1 / 8))), 1);
}

export const RAIL_VERTEX = /* glsl */ `
  // Shading goes by the full height, so that low rails keep their bevels.
  centroid varying vec3 point;
  centroid varying vec3 surfaceNormal;

  void main() {
    point = position;
    surfaceNormal = normal;
    float height = position.z * (position.z > 0.0 ? railRise : 1.0);
    gl_Position = projectionMatrix * viewMatrix * vec4(position.xy, height, 1.0);
  }
`;

export const RAIL_FRAGMENT = /* glsl */ `
  ${HOLES}
  ${WOOD}
  ${RIM}
  uniform vec4 notches[${MOST_NOTCHES}];
  uniform int notchCount;
  centroid varying vec3 point;
  centroid varying vec3 surfaceNormal;

  /*<rail>*/
  // Lengths are in rail widths. The share of the pixel that one of the diamond sights covers.
  float inlayAt(bool atEnd, float along, float outward, float pixel) {
    float halfLength = (atEnd ? halfTable.y : halfTable.x) / railWidth;
    float spacing = halfLength / max(round(halfLength / 4.0), 1.0);
    vec2 fromSight = abs(vec2(along - spacing * round(along / spacing), outward - 0.6));
    return smoothstep(-pixel, pixel, 0.075 - dot(fromSight, vec2(0.7, 1.0))) * step(abs(along), halfLength - 0.5);
  }

  // 1 on the wood, and 0 on the cushion.
  float woodAt(float outward, float height, float pixel) {
    return smoothstep(-0.5 * pixel, 0.5 * pixel, max(outward - 0.265, -0.14 - height));
  }

  float notchRimWidth(vec4 notch) { return rimWidth(notch) / railWidth; }
  /*</rail>*/

  void main() {
    // Lengths are in rail widths.
    vec2 beyond = (abs(point.xy) - halfTable) / railWidth;
    float outward = length(max(beyond, 0.0));
    float height = point.z / railWidth;
    float pixel = pixelSize(toView(point)) / railWidth;
    bool atEnd = beyond.x > beyond.y;
    float along = (atEnd ? point.y : point.x) / railWidth;

    float acrossGrain = max(beyond.x, beyond.y) - height + 0.12 * noise(vec2(along * 0.5, outward * 2.0));
    vec3 albedo = woodColor(along, acrossGrain, pixel);

    albedo = mix(albedo, mix(INLAY, 0.2 * darkWood, paleness), inlayAt(atEnd, along, outward, pixel));
    float wood = woodAt(outward, height, pixel);
    albedo = mix(cushionColor(), albedo, wood);

    vec3 sight = tableSight(gl_FragCoord.xy);
    vec3 light = litTimber(albedo, wood, normalize(surfaceNormal), sight);
    // A cushion is dark at its foot. The cloth that is turned over an open edge is not.
    float foot = height < 0.0 ? 1.0 : mix(0.45, 1.0, smoothstep(0.0, 0.35, height));
    light *= mix(foot, smoothstep(-1.4, 0.3, height), wood);
    float coverage = 1.0;
    #ifdef NOTCHED
      for (int notch = 0; notch < notchCount; notch++) {
        float away = toHole(point.xy, notches[notch]) / railWidth;
        float width = max(notchRimWidth(notches[notch]), 1.2 * pixel);
        if (away > width + pixel) continue;
        vec3 rim = litRim(outOfHole(point.xy, notches[notch], pixel * railWidth), away / width, sight);
        light = mix(rim, light, clamp(0.5 + (away - width) / pixel, 0.0, 1.0));
        coverage = min(coverage, clamp(0.5 + away / pixel, 0.0, 1.0));
      }
      if (coverage <= 0.0) discard;
    #endif
    gl_FragColor = vec4(toDisplay(light), coverage);
  }
`;
