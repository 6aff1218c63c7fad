import { DECOR } from '../theme/decor.ts';
import { irradianceTerms } from './environment.ts';

// The code that every shader starts with. The compiler drops what a shader does not use.
// Shaders work in metres, with z up from the cloth.
//
// No shader has a struct, whose members Adreno GPUs hold in 16 bits, or a varying that is not interpolated,
// for which Apple's rewrite the indices at every draw. So a varying that is the same at all corners may
// arrive with its last bits changed: a whole number must be rounded, and a colour unpacked before it is sent.

/** For both stages. Pixels are those of the drawing buffer. */
const COMMON = /* glsl */ `
  ${DECOR}
  uniform vec2 halfTable;
  uniform float railWidth;
  // The share of their full height that the rails have.
  uniform float railRise;
  // The layer's own DataTable.
  uniform sampler2D records;
  // The unit vector toward the key light.
  uniform vec3 keyDirection;
  uniform float pixelRatio;
  // xy: the size of a pixel in view space, at a depth of 1 if in perspective. zw: the bottom left corner.
  uniform vec4 lens;
  uniform vec2 viewport;

  const vec4 OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);

  vec3 toView(vec3 point) { return (viewMatrix * vec4(point, 1.0)).xyz; }
  vec3 toTable(vec3 viewDirection) { return viewDirection * mat3(viewMatrix); }

  // Metres per pixel at a point in view space.
  float pixelSize(vec3 point) { return isOrthographic ? lens.y : lens.y * -point.z; }

  // A pixel's ray, in view space.
  vec3 viewOrigin(vec2 pixel) { return isOrthographic ? vec3(pixel * lens.xy + lens.zw, 0.0) : vec3(0.0); }
  vec3 viewSight(vec2 pixel) {
    return isOrthographic ? vec3(0.0, 0.0, -1.0) : normalize(vec3(pixel * lens.xy + lens.zw, -1.0));
  }

  // From a point to the nearest point on a ray. Unlike the quadratic, it keeps its digits for far spheres.
  vec3 offsetToRay(vec3 origin, vec3 sight, vec3 point) {
    vec3 toPoint = point - origin;
    return sight * dot(toPoint, sight) - toPoint;
  }

  // The same ray, on the table.
  vec3 tableOrigin(vec2 pixel) { return cameraPosition + toTable(viewOrigin(pixel)); }
  vec3 tableSight(vec2 pixel) { return toTable(viewSight(pixel)); }

  // Where a pixel's ray meets the level plane at some height.
  vec2 planePoint(vec2 pixel, float height) {
    vec3 origin = tableOrigin(pixel);
    vec3 sight = toTable(vec3(isOrthographic ? vec2(0.0) : pixel * lens.xy + lens.zw, -1.0));
    return origin.xy + sight.xy * (height - origin.z) / min(sight.z, -1e-4);
  }

  // Reads a DataTable.
  ivec2 cell(int index) { return ivec2(index & 1023, index >> 10); }
  vec4 record(sampler2D table, int index) { return texelFetch(table, cell(index), 0); }

  // From 0xrrggbb, and still in sRGB.
  vec3 unpackColor(float number) {
    int hex = int(number);
    return vec3(hex >> 16, (hex >> 8) & 255, hex & 255) / 255.0;
  }

  // A cubic within 0.002 of the sRGB curve.
  vec3 linearColor(vec3 encoded) { return encoded * (encoded * (encoded * 0.3053 + 0.6822) + 0.0125); }

  // Value noise, from 0 to 1.
  float scatter(vec2 point) {
    vec3 mixed = fract(point.xyx * vec3(0.1379, 0.1183, 0.0971));
    mixed += dot(mixed, mixed.yzx + 27.17);
    return fract((mixed.x + mixed.y) * mixed.z);
  }

  float noise(vec2 point) {
    vec2 corner = floor(point);
    vec2 share = smoothstep(0.0, 1.0, point - corner);
    return mix(
      mix(scatter(corner), scatter(corner + vec2(1.0, 0.0)), share.x),
      mix(scatter(corner + vec2(0.0, 1.0)), scatter(corner + 1.0), share.x),
      share.y);
  }
`;

/** A vertex shader builds its own quads and points, with no attributes. */
export const VERTEX_PREAMBLE = /* glsl */ `
  ${COMMON}
  int quadIndex() { return gl_VertexID / 6; }

  // From -1 to 1, anticlockwise.
  vec2 quadCorner() {
    int corner = gl_VertexID % 6;
    return vec2((0x16 >> corner) & 1, (0x34 >> corner) & 1) * 2.0 - 1.0;
  }

  // For the stage's picture, in which the cloth and what lies flat on it hide nothing but the backdrop.
  // A higher layer is in front of a lower one.
  vec4 onCloth(vec4 clip, float layer) { return vec4(clip.xy, (0.99996 - 0.00003 * layer) * clip.w, clip.w); }

  // A corner of a quad that faces the camera and covers a ball in view space.
  vec4 aroundBall(vec3 center, float radius) {
    // In perspective, the outline of a near or off-centre ball reaches past its radius.
    if (!isOrthographic) radius *= length(center) / max(-center.z - radius, 0.05 * radius);
    return projectionMatrix * vec4(center + vec3(quadCorner() * radius, 0.0), 1.0);
  }

  // Some drivers drop a point whose centre is off screen, so the centre stays just inside.
  void placePoint(vec3 center, float radius) {
    vec4 clip = projectionMatrix * vec4(center, 1.0);
    // Away from the camera's axis, perspective stretches a ball's outline.
    float stretch = isOrthographic ? 1.0 : length(center) / -center.z;
    float pixels = 2.0 * radius * stretch / pixelSize(center) + 1.0;
    vec2 onScreen = clip.xy / clip.w;
    bool seen = clip.w > 0.0 && all(lessThan(abs(onScreen), 1.0 + pixels / viewport));
    gl_Position = seen ? vec4(clamp(onScreen, -0.9999, 0.9999), clip.z / clip.w, 1.0) : OFF_SCREEN;
    gl_PointSize = pixels;
  }
`;

const GATHERED = irradianceTerms().map((term) => `vec4(${term.toArray().map((part) => part.toFixed(4))})`);

/** The key light, the studio's fill light and tone mapping. */
export const FRAGMENT_PREAMBLE = /* glsl */ `
  #include <tonemapping_pars_fragment>
  ${COMMON}
  uniform sampler2D reflectionMap;
  const vec3 KEY_COLOR = vec3(0.98, 0.87, 0.72);
  uniform mat4 projectionMatrix;

  float depthAt(float viewZ) {
    vec2 clip = projectionMatrix[2].zw * viewZ + projectionMatrix[3].zw;
    return 0.5 + 0.5 * clip.x / clip.y;
  }

  // The depth of light or shade on the cloth, which hides nothing. See 'onCloth'.
  const float ON_CLOTH = 0.9999;

  // 1 where the distance 'away' is negative, with an edge one pixel wide.
  float within(float away, float pixel) { return clamp(0.5 - away / pixel, 0.0, 1.0); }

  // What a mirror sees of the room, and the share of the cloth's light that goes with it.
  vec4 reflected(vec3 direction) {
    float reach = sqrt(max(1.0 - direction.z, 0.0) / 8.0);
    return textureLod(reflectionMap, 0.5 + normalize(direction.xy + 1e-6) * reach, 0.0);
  }

  // Like 'reflected', what a matte surface gathers.
  vec4 gathered(vec3 normal) {
    return max(${GATHERED[0]} + ${GATHERED[1]} * normal.x + ${GATHERED[2]} * normal.y + ${GATHERED[3]} * normal.z, 0.0);
  }

  vec3 withCloth(vec4 light) { return light.rgb + light.a * clothGlow; }

  // For wood and brass, which the cloth's green would turn olive.
  vec3 withWarmth(vec4 light) { return light.rgb + light.a * clothGlow.g * vec3(0.75, 0.62, 0.52); }

  // The share of light that a varnish reflects.
  float fresnel(float facing) {
    float grazing = 1.0 - clamp(facing, 0.0, 1.0);
    float square = grazing * grazing;
    return 0.04 + 0.96 * square * square * grazing;
  }

  // The key light's image in a surface, blurred over about 'spread' radians. Its peak is 1.
  float keyGlint(vec3 mirrored, float spread) {
    float away = 2.0 * (1.0 - dot(mirrored, keyDirection)) / (spread * spread);
    return 1.0 / ((1.0 + away) * (1.0 + away));
  }

  const vec3 BRASS = vec3(0.86, 0.56, 0.17);

  // Done here and not by the renderer, so that a layer looks the same on screen and in a render target.
  // The tone map takes a haze out of the darks, which would leave them garish if there were none.
  vec3 toDisplay(vec3 light) {
    vec3 mapped = NeutralToneMapping(light + 0.02);
    vec3 root = sqrt(max(mapped, 0.0));
    // Within a level or two of the sRGB curve, with no power to take.
    return max(0.8729 * root + 0.2644 * sqrt(root) - 0.0691 * mapped - 0.0692, 0.0);
  }
`;

/** One triangle over the whole screen, at the far plane. */
export const FULL_SCREEN_VERTEX = /* glsl */ `
  void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.99999, 1.0);
  }
`;
