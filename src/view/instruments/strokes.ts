import type { ShaderMaterialParameters } from 'three';
import { LENS, PRIMITIVES } from '../gpu/glsl.ts';

/** Marks lie over whatever was drawn before them. */
export const OVERLAID: ShaderMaterialParameters = { transparent: true, depthTest: false, depthWrite: false };

export const STROKE_VARYINGS = /* glsl */ `
  uniform float pixelRatio;
  // CSS pixels along the stroke from its start, and across it.
  varying vec2 local;
`;

/** For vertex shaders of marks that run between two points over the table, with a width in CSS pixels. */
export const STROKES = /* glsl */ `
  ${LENS}
  ${PRIMITIVES}
  ${STROKE_VARYINGS}

  // The ends in CSS pixels from the middle of the canvas. The length is -1 if it is behind the camera.
  struct Stroke { vec2 from; vec2 to; float size; };

  Stroke strokeBetween(vec3 from, vec3 to) {
    vec4 start = projectionMatrix * vec4(toView(from), 1.0);
    vec4 end = projectionMatrix * vec4(toView(to), 1.0);
    // Cut short where it would pass the camera.
    float nearest = 0.02 * max(start.w, end.w);
    if (nearest <= 0.0) return Stroke(vec2(0.0), vec2(0.0), -1.0);
    if (end.w < nearest) end = mix(start, end, (start.w - nearest) / (start.w - end.w));
    if (start.w < nearest) start = mix(end, start, (end.w - nearest) / (end.w - start.w));
    vec2 halfCanvas = 0.5 * viewport / pixelRatio;
    vec2 first = start.xy / start.w * halfCanvas;
    vec2 last = end.xy / end.w * halfCanvas;
    return Stroke(first, last, distance(first, last));
  }

  // A quad over the stroke, which reaches past its ends by margin.x and to each side by margin.y.
  void placeStroke(Stroke stroke, vec2 margin) {
    vec2 along = stroke.size > 0.0 ? (stroke.to - stroke.from) / stroke.size : vec2(1.0, 0.0);
    local = quadCorner() * margin + vec2(max(quadCorner().x, 0.0) * stroke.size, 0.0);
    vec2 pixel = stroke.from + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = stroke.size < 0.0 ? OFF_SCREEN : vec4(2.0 * pixel * pixelRatio / viewport, 0.0, 1.0);
  }
`;

/** For fragment shaders: 1 inside a shape and 0 outside, from the distance to it in CSS pixels. */
export const COVERAGE = /* glsl */ `
  ${STROKE_VARYINGS}
  const vec3 OUTLINE = vec3(0.02, 0.05, 0.05);

  float coverage(float away) { return clamp(0.5 - away * pixelRatio, 0.0, 1.0); }
`;
