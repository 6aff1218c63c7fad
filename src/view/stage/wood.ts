import { slot } from '../theme/look.ts';
/** The wood and the cushion that rails and walls are made of.  */
export const WOOD = /* glsl */ `
  const vec3 INLAY = vec3(0.72, 0.62, 0.42);

  vec3 cushionColor() { return clothColor * (0.71 - 0.1 * paleness); }

  ${slot('lamp', 'const float LAMP_FALLOFF = 1.05;')}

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
