import { clamp } from '../../scene/vector.ts';
import { CUSHION_TOP, WOOD } from './rails.ts';

/** CSS pixels between grid lines: where a grid starts to fade in, and where it is fully drawn. */
const FAINTEST_SPACING = 11;
const CLEAREST_SPACING = 34;

/** The finest grid worth drawing: its spacing in metres, a power of ten, and its strength from 0 to 1. */
export function chooseGrid(metresPerPixel: number): { spacing: number; strength: number } {
  const spacing = 10 ** Math.ceil(Math.log10(metresPerPixel * FAINTEST_SPACING));
  const strength = (spacing / metresPerPixel - FAINTEST_SPACING) / (CLEAREST_SPACING - FAINTEST_SPACING);
  return { spacing, strength: clamp(strength, 0, 1) };
}

const RAILED = /* glsl */ `
  // 1 for each side that has a rail: right, top, left and bottom.
  uniform vec4 railed;

  vec2 railedToward(vec2 point) { return mix(railed.zw, railed.xy, step(0.0, point)); }
`;

export const CLOTH_VERTEX = /* glsl */ `
  ${RAILED}

  void main() {
    // The cloth runs on under the rails, so that no crack shows.
    vec2 corner = quadCorner() * (halfTable + 0.2 * railWidth * railedToward(quadCorner()));
    // Clipping loses a quad that is tens of millions of pixels wide, so it ends a million away.
    float reach = 1e6 * lens.y * (isOrthographic ? 1.0 : cameraPosition.z);
    corner = clamp(corner, cameraPosition.xy - reach, cameraPosition.xy + reach);
    gl_Position = onCloth(projectionMatrix * viewMatrix * vec4(corner, 0.0, 1.0), 0.0);
  }
`;

export const CLOTH_FRAGMENT = /* glsl */ `
  ${RAILED}
  ${WOOD}
  // The finest grid's spacing and strength.
  uniform vec2 grid;
  // Metres between threads.
  uniform float threadSpacing;
  // Points downhill. Its length runs from 0, when level, to 1.
  uniform vec2 tilt;

  float gridLines(vec2 point, vec2 pixel, float spacing) {
    vec2 away = abs(point - spacing * round(point / spacing)) / pixel;
    // Lines that crowd together in the distance fade out.
    vec2 line = clamp(0.5 + 0.55 * pixelRatio - away, 0.0, 1.0) * smoothstep(3.0, 10.0, spacing / pixel);
    return max(line.x, line.y);
  }

  float weave(vec2 point, vec2 pixel) {
    vec2 thread = point / threadSpacing;
    vec2 wave = abs(fract(thread * 0.5) * 4.0 - 2.0) - 1.0;
    float resolved = smoothstep(0.6, 1.5, threadSpacing / max(pixel.x, pixel.y));
    return (0.5 * wave.x * wave.y + noise(thread * vec2(1.1, 0.8)) - 0.5) * resolved;
  }

  /*<chalk>*/
  // The strength of the chalk at a point: a grid, in which every tenth line is stronger.
  float chalkAt(vec2 point, vec2 pixel) {
    return 0.055 * max(
      grid.y * gridLines(point, pixel, grid.x),
      (1.0 + 0.6 * grid.y) * gridLines(point, pixel, 10.0 * grid.x));
  }
  /*</chalk>*/

  // Rows of arrows that point downhill.
  float arrows(vec2 point, float pixel) {
    float spacing = min(4.8 * railWidth, 1.6 * min(halfTable.x, halfTable.y));
    vec2 downhill = normalize(tilt);
    vec2 local = vec2(dot(point, downhill), dot(point, vec2(-downhill.y, downhill.x))) / spacing;
    local -= round(local);
    vec2 fromTip = vec2(local.x - 0.13, abs(local.y));
    const vec2 BARB = vec2(-0.75, 0.6614);
    float toBarb = length(fromTip - BARB * clamp(dot(fromTip, BARB), 0.0, 0.12));
    float toShaft = length(fromTip - vec2(clamp(fromTip.x, -0.26, 0.0), 0.0));
    float away = min(toBarb, toShaft) - 0.011;
    return clamp(0.5 - away * spacing / pixel, 0.0, 1.0);
  }

  void main() {
    vec2 point = planePoint(gl_FragCoord.xy, 0.0);
    vec2 pixel = fwidth(point);

    vec3 albedo = clothColor * (1.0 + mix(0.17, 0.045, paleness) * weave(point, pixel));
    float chalk = chalkAt(point, pixel);
    #ifdef TILTED
      chalk = max(chalk, 0.14 * length(tilt) * arrows(point, max(pixel.x, pixel.y)));
      albedo *= 1.0 - mix(0.2, 0.07, paleness) * dot(point / halfTable, tilt);
    #endif
    albedo = mix(albedo, chalkColor, chalk * (1.0 + 1.2 * paleness));

    // The rails shade the cloth where the ray to the key light runs into a cushion.
    vec2 atCushionTop = point + keyDirection.xy / keyDirection.z * ${CUSHION_TOP} * railRise * railWidth;
    vec2 lit = smoothstep(-0.16, 0.16, (halfTable - abs(atCushionTop)) / railWidth);
    vec2 open = 1.0 - mix(0.55, 0.35, paleness) * exp2(-3.0 * max(halfTable - abs(point), 0.0) / railWidth);
    vec2 hasRail = railedToward(point);
    lit = mix(vec2(1.0), lit, hasRail);
    open = mix(vec2(1.0), open, hasRail);
    vec3 key = KEY_COLOR * keyDirection.z * lampLight(point) * mix(lit.x * lit.y, 1.0, 0.4 * paleness);
    vec3 fill = gathered(vec3(0.0, 0.0, 1.0)).rgb * 0.76;
    gl_FragColor = vec4(toDisplay(albedo * (key + fill) * open.x * open.y), 1.0);
  }
`;

/** A studio floor, with a glow round the table and the table's shadow. In display colours. */
export const BACKDROP_FRAGMENT = /* glsl */ `
  void main() {
    vec2 point = planePoint(gl_FragCoord.xy, -2.0 * railWidth);
    vec2 spread = point / (halfTable + 0.5 * max(halfTable.x, halfTable.y));
    float glow = 1.0 / (1.0 + 0.9 * dot(spread, spread));
    vec2 beyond = (abs(point - vec2(0.7, -0.1) * railWidth) - halfTable) / railWidth;
    float shadow = 1.0 - smoothstep(0.0, 3.2, length(max(beyond, 0.0)));
    vec3 color = mix(farFloor, nearFloor, 1.5 * glow * glow) * (1.0 - mix(0.7, 0.3 * shadow, paleness) * shadow);
    // Dither hides the bands of a slow, dark gradient.
    gl_FragColor = vec4(color + (scatter(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
  }
`;
