import { HALO_STYLES, styleTable } from '../kind/kind-view.ts';
import { POSES } from '../spheres/rolling.ts';
import { PEG_FINISH, SPHERE_DATA } from '../spheres/sphere-data.ts';
import { MARKS, MOTOR_FLAG, PIVOT_FLAG, ROLES, STRING_FLAG } from './link-data.ts';
import { LINK_SHAPE, RADII } from './link-shape.ts';

// Each piece of a link is a quad that faces the camera. Its shadow is the same quad, made to face the key light
// and laid on the cloth. So one fragment shader meets either ray with the solid.

/** For both stages. Lengths are in gauges as drawn. */
export const LINK_VARYINGS = /* glsl */ `
  // The pixel's point on the quad, from the piece's own origin, and the size of a pixel there.
  varying vec4 offset;
  // The same point in view space, or that of its shadow, and the metres in a gauge.
  varying vec4 seen;
  // A body's direction, and how far along it the point is. For a post, the direction of its gear.
  varying vec4 axis;
  // The role, the flags, and two sizes: a body's length and a coil's turns, or a post's height.
  varying vec4 piece;
  // The link's linear colour, and 1 if it has one.
  varying vec4 paint;
  // The opacities of the halo's ring and of its light on the link. The last is a shadow's blur, or 0.
  varying vec3 shading;

  ${ROLES.map((role, index) => `const int ${role.toUpperCase()} = ${index};`).join('\n')}
  ${Object.entries(RADII)
    .map(([name, radius]) => `const float ${name.toUpperCase()}_RADIUS = ${radius};`)
    .join('\n')}
  const int PIVOT = ${PIVOT_FLAG};
  const int MOTOR = ${MOTOR_FLAG};
  const vec3 UP = vec3(0.0, 0.0, 1.0);
  // CSS pixels from a link to the ring of its halo.
  const float HALO_GAP = 3.0;

  #ifdef COILS
    const bool HAS_COILS = true;
  #else
    const bool HAS_COILS = false;
  #endif

  // Without its coil, a spring is a thick line.
  float radiusOf(int role) {
    return role == ROD ? ROD_RADIUS : role == STRING ? STRING_RADIUS : role == SPRING ? (HAS_COILS ? SPRING_RADIUS : 1.5 * ROD_RADIUS)
      : role == POST ? HEAD_RADIUS : role == JOINT ? JOINT_RADIUS : KNOT_RADIUS;
  }

  // A unit vector at right angles to both, even where they are parallel.
  vec3 across(vec3 first, vec3 second) { return normalize(cross(first, second) + vec3(1e-7, 1e-7, 0.0)); }
`;

export const LINK_VERTEX = /* glsl */ `
  ${SPHERE_DATA}
  ${POSES}
  ${LINK_VARYINGS}
  ${LINK_SHAPE}
  ${styleTable([[0, 0, 0], ...MARKS.map((mark) => HALO_STYLES[mark])])}
  uniform sampler2D pieces;
  // One number for each link, which run on from record to record.
  uniform sampler2D tensions;
  // In N; negative unless colour shows tension.
  uniform float topTension;
  // In sRGB: for a push, for no load, and for a pull.
  uniform vec3 tensionStops[3];
  // So many quads are shadows.
  uniform int shadows;
  // CSS pixels.
  uniform float leastGauge;

  vec4 paintOf(int link, float color) {
    if (topTension < 0.0) return color < 0.0 ? vec4(0.0) : vec4(linearColor(unpackColor(color)), 1.0);
    float share = topTension > 0.0 ? record(tensions, link >> 2)[link & 3] / topTension : 0.0;
    vec3 hue = share < 0.0 ? tensionStops[0] : tensionStops[2];
    float spare = 1.0 - min(abs(share), 1.0);
    return vec4(linearColor(mix(hue, tensionStops[1], spare * spare)), 1.0);
  }

  // The blend of the two frames' distances. That of the blended places is shorter in a swing, and would sag.
  float apartOf(vec4 ends) {
    int a = int(ends.x), b = max(int(ends.y), 0);
    float before = distance(record(motionBefore, a).xy, ends.y < 0.0 ? ends.zw : record(motionBefore, b).xy);
    float after = distance(record(motionAfter, a).xy, ends.y < 0.0 ? ends.zw : record(motionAfter, b).xy);
    return mix(before, after, blend);
  }

  // A gear turns with what it drives: its rod, or the cluster or the lone sphere on its pivot.
  vec2 headingOf(int sphere, bool isPivot) {
    if (!isPivot) return normalize(vec2(1e-9, 0.0) - to.xy);
    int partner = int(record(sphereTraits, sphere).w);
    if (partner >= 0) return normalize(spherePosition(partner) - origin.xy);
    vec2 halfway = normalize(poseTurn(sphere).wz + vec2(1e-9, 0.0));
    return vec2(halfway.x * halfway.x - halfway.y * halfway.y, 2.0 * halfway.x * halfway.y);
  }

  vec4 endAt(int sphere) { return vec4(sphereCenter(sphere), int(record(sphereTraits, sphere).z) == ${PEG_FINISH}); }

  float pixelAt(vec3 point) { return abs(pixelSize(toView(origin + point * gauge))) / gauge; }

  void main() {
    bool isShadow = quadIndex() < shadows;
    vec4 quad = record(pieces, quadIndex() - (isShadow ? 0 : shadows));
    int link = int(quad.x), role = int(quad.y);
    vec4 ends = record(records, 2 * link);
    vec4 look = record(records, 2 * link + 1);
    int flags = int(look.z);
    bool isPivot = (flags & PIVOT) > 0;
    vec4 far = ends.y < 0.0 ? vec4(ends.zw, 0.0, 0.0) : endAt(int(ends.y));
    float apart = -1.0;
    #ifdef STRINGS
      if ((flags & ${STRING_FLAG}) > 0) apart = apartOf(ends);
    #endif
    shapeLink(endAt(int(ends.x)), far, look.x, apart, isPivot, (flags & MOTOR) > 0);

    vec2 corner = quadCorner();
    float span = distance(from, to);
    float share = (quad.z + 0.5 + 0.5 * corner.x) / quad.w;
    vec3 center = role >= JOINT ? (quad.z > 0.0 ? to : from) : role == POST ? to : mix(from, to, share);
    axis = vec4(normalize(to - from + vec3(1e-6, 0.0, 0.0)), 0.0);
    #ifdef STRINGS
      float sag = sagOf(role == STRING ? slackLength : 0.0, int(quad.w));
      if (sag > 0.0) {
        float nudge = 0.5 / quad.w;
        center = alongString(share, sag);
        axis.xyz = normalize(alongString(share + nudge, sag) - alongString(share - nudge, sag) + vec3(1e-6, 0.0, 0.0));
      }
    #endif
    bool isCoil = HAS_COILS && role == SPRING;
    // Gauges as drawn, in true gauges. A coil is of one size from end to end.
    float size = max(1.0, leastGauge * pixelRatio * pixelAt(isCoil ? 0.5 * (from + to) : center));
    axis.w = share * shownAtRest;
    piece = vec4(quad.y, look.z, isCoil ? span / size : shownAtRest, clamp(floor(shownAtRest / 0.5), 4.0, 36.0));
    vec3 own = isCoil ? from : center;
    float radius = radiusOf(role);
    float height = center.z / size;
    if (role == POST) {
      piece.z = height;
      own.z = 0.0;
      center.z *= 0.5;
      radius = length(vec2(0.5 * height + HEAD_RADIUS, (flags & MOTOR) > 0 ? GEAR_RADIUS : 0.5));
      #ifdef MOTORS
        axis.xy = headingOf(int(ends.x), isPivot);
      #endif
    }

    vec3 style = isShadow ? vec3(0.0) : STYLES[int(look.w)];
    // A joint has no ring of its own, which would cross that of the body.
    shading = vec3(role >= JOINT ? 0.0 : style.x, style.z, isShadow ? 0.04 + 0.07 * min(height, 2.0) : 0.0);
    paint = paintOf(link, look.y);
    float pixel = pixelAt(center);
    float margin = pixel * (1.0 + (style.x > 0.0 ? (HALO_GAP + 2.5) * pixelRatio : 0.0));
    float reach = (radius + shading.z) * size + margin;
    vec3 toCamera = isOrthographic ? toTable(UP) : normalize((cameraPosition - origin) / gauge - center);
    vec3 facing = isShadow ? keyDirection : toCamera;
    vec3 point = center;
    if (role >= POST) {
      vec3 side = across(UP, facing);
      point += (side * corner.x + cross(facing, side) * corner.y) * reach * 1.08;
    } else {
      point += across(axis.xyz, facing) * corner.y * reach;
      // Seen at a slant, a coil's last turns reach past its ends.
      float slant = dot(axis.xyz, facing);
      if (isCoil) point += axis.xyz * corner.x * reach * inversesqrt(max(1.0 - slant * slant, 0.04));
    }
    offset = vec4(point - own, pixelAt(point)) / size;
    if (isShadow) point -= keyDirection * point.z / keyDirection.z;
    seen = vec4(toView(origin + point * gauge), gauge * size);
    // A pin's shadow would lie in that of its sphere.
    gl_Position = isShadow && isPivot ? OFF_SCREEN : projectionMatrix * vec4(seen.xyz, 1.0);
  }
`;
