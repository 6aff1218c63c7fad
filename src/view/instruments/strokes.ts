/** For vertex shaders of marks that run between two points over the table, with a width in CSS pixels. */
export const STROKES = /* glsl */ `
  // CSS pixels along the stroke from its start, and across it.
  varying vec2 local;

  // The ends in CSS pixels from the middle of the canvas. The length is -1 for a stroke that is not to show.
  vec2 strokeFrom = vec2(0.0);
  vec2 strokeTo = vec2(0.0);
  float strokeSize = -1.0;

  void setStroke(vec3 from, vec3 to) {
    vec4 start = projectionMatrix * vec4(toView(from), 1.0);
    vec4 end = projectionMatrix * vec4(toView(to), 1.0);
    // Cut short where it would pass the camera.
    float nearest = 0.02 * max(start.w, end.w);
    if (nearest <= 0.0) return;
    if (end.w < nearest) end = mix(start, end, (start.w - nearest) / (start.w - end.w));
    if (start.w < nearest) start = mix(end, start, (end.w - nearest) / (end.w - start.w));
    vec2 halfCanvas = 0.5 * viewport / pixelRatio;
    strokeFrom = start.xy / start.w * halfCanvas;
    strokeTo = end.xy / end.w * halfCanvas;
    strokeSize = distance(strokeFrom, strokeTo);
  }

  // A quad over the stroke, which reaches past its ends by margin.x and to each side by margin.y.
  void placeStroke(vec2 margin) {
    vec2 along = strokeSize > 0.0 ? (strokeTo - strokeFrom) / strokeSize : vec2(1.0, 0.0);
    local = quadCorner() * margin + vec2(max(quadCorner().x, 0.0) * strokeSize, 0.0);
    vec2 pixel = strokeFrom + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = strokeSize < 0.0 ? OFF_SCREEN : vec4(2.0 * pixel * pixelRatio / viewport, 0.0, 1.0);
  }
`;

/** For fragment shaders: 1 inside a shape and 0 outside, from the distance to it in CSS pixels. */
export const COVERAGE = /* glsl */ `
  varying vec2 local;

  float coverage(float away) { return clamp(0.5 - away * pixelRatio, 0.0, 1.0); }

  // A colour that covers some of the pixel, over an edge that covers some more.
  vec4 edged(vec3 color, float fill, float edge) {
    float alpha = fill + edge * (1.0 - fill);
    return vec4(mix(edgeColor, color, fill / max(alpha, 1e-3)), alpha);
  }
`;
