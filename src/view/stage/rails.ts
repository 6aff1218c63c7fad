import { BufferGeometry, Float32BufferAttribute } from 'three';
import type { Table } from '../../scene/types.ts';
import { LENS, LIGHTING, NOISE } from '../gpu/glsl.ts';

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

/** The cross-section: distance out from the inner face and height, in rail widths, and the normal's angle. */
const PROFILE = [
  [0, 0, 180],
  [0, 0.33, 180],
  [0.015, 0.375, 140],
  [0.06, CUSHION_TOP, 104],
  [0.27, 0.44, 98],
  [0.27, 0.44, 160],
  [0.29, 0.48, 132],
  [0.34, RAIL_TOP, 94],
  [0.84, RAIL_TOP, 87],
  [0.92, 0.48, 62],
  [0.98, 0.42, 32],
  [1, 0.34, 4],
  [1, 0, 0],
  [0.86, UNDERSIDE, -20],
];
const CORNER_STEPS = 10;

/** The profile swept once round the table: square inside, as the physics is, and round outside. */
export function createRailGeometry(table: TableSize): BufferGeometry {
  const size = railWidth(table);
  const positions: number[] = [];
  const normals: number[] = [];
  const indices: number[] = [];
  const sections = 4 * (CORNER_STEPS + 1);
  for (let section = 0; section < sections; section++) {
    const corner = Math.floor(section / (CORNER_STEPS + 1));
    const heading = ((corner + (section % (CORNER_STEPS + 1)) / CORNER_STEPS) * Math.PI) / 2;
    const [outX, outY] = [Math.cos(heading), Math.sin(heading)];
    const cornerX = ((corner === 0 || corner === 3 ? 1 : -1) * table.width) / 2;
    const cornerY = ((corner < 2 ? 1 : -1) * table.height) / 2;
    PROFILE.forEach(([out, up, degrees], point) => {
      const angle = (degrees * Math.PI) / 180;
      positions.push(cornerX + outX * out * size, cornerY + outY * out * size, up * size);
      normals.push(outX * Math.cos(angle), outY * Math.cos(angle), Math.sin(angle));
      if (point === 0) return;
      const here = section * PROFILE.length + point;
      const next = ((section + 1) % sections) * PROFILE.length + point;
      indices.push(here - 1, here, next, here - 1, next, next - 1);
    });
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setIndex(indices);
}

export const RAIL_VERTEX = /* glsl */ `
  uniform float railRise;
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
  ${LENS}
  ${LIGHTING}
  ${NOISE}
  uniform vec2 halfTable;
  uniform float railWidth;
  centroid varying vec3 point;
  centroid varying vec3 surfaceNormal;

  const vec3 CUSHION = vec3(0.006, 0.062, 0.038);
  const vec3 DARK_WOOD = vec3(0.022, 0.008, 0.004);
  const vec3 LIGHT_WOOD = vec3(0.115, 0.044, 0.017);
  const vec3 INLAY = vec3(0.72, 0.62, 0.42);

  void main() {
    // Lengths are in rail widths.
    vec2 beyond = (abs(point.xy) - halfTable) / railWidth;
    float outward = length(max(beyond, 0.0));
    float height = point.z / railWidth;
    float pixel = pixelSize(toView(point)) / railWidth;
    bool atEnd = beyond.x > beyond.y;
    float along = (atEnd ? point.y : point.x) / railWidth;
    float halfLength = (atEnd ? halfTable.y : halfTable.x) / railWidth;

    float acrossGrain = max(beyond.x, beyond.y) - height + 0.12 * noise(vec2(along * 0.5, outward * 2.0));
    float fibres = noise(vec2(along * 0.9, acrossGrain * 42.0)) - 0.5;
    float grain = noise(vec2(along * 0.22, acrossGrain * 9.0)) + fibres * (1.0 - smoothstep(0.012, 0.05, pixel));
    vec3 albedo = mix(DARK_WOOD, LIGHT_WOOD, 0.15 + 0.6 * grain);

    float spacing = halfLength / max(round(halfLength / 4.0), 1.0);
    float diamond = abs(along - spacing * round(along / spacing)) * 0.7 + abs(outward - 0.6);
    float inlay = smoothstep(-pixel, pixel, 0.075 - diamond) * step(abs(along), halfLength - 0.5);
    albedo = mix(albedo, INLAY, inlay);
    float wood = smoothstep(-0.5 * pixel, 0.5 * pixel, outward - 0.265);
    albedo = mix(CUSHION, albedo, wood);

    vec3 normal = normalize(surfaceNormal);
    vec3 sight = toTable(viewRay(gl_FragCoord.xy).direction);
    vec3 mirrored = reflect(sight, normal);
    vec3 light = albedo * (KEY_COLOR * max(dot(normal, KEY_DIRECTION), 0.0) + studio(irradianceMap, normal));
    vec3 sheen = mix(studio(irradianceMap, mirrored), studio(reflectionMap, mirrored), 0.45);
    // What faces down sees the dark floor, and not the cloth.
    sheen *= smoothstep(-0.1, 0.2, mirrored.z);
    light += wood * (0.6 * sheen * fresnel(-dot(sight, normal)) + KEY_COLOR * 0.22 * keyGlint(mirrored, 0.3));
    light *= mix(mix(0.45, 1.0, smoothstep(0.0, 0.35, height)), smoothstep(-1.4, 0.3, height), wood);
    gl_FragColor = vec4(toDisplay(light), 1.0);
  }
`;
