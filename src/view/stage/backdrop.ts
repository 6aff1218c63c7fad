import { LENS, NOISE } from '../gpu/glsl.ts';
import { DECOR } from '../theme/decor.ts';

/** A studio floor, with a glow round the table and the table's shadow. In display colours. */
export const BACKDROP_FRAGMENT = /* glsl */ `
  ${LENS}
  ${NOISE}
  ${DECOR}
  uniform vec2 halfTable;
  uniform float railWidth;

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
