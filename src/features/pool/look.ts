import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RedFormat } from 'three';
import { BALL_COUNT, ballNumber, FIRST_STRIPE } from '../../scene/pool-balls.ts';
import { PLAIN_RAIL } from '../../view/stage/rail-geometry.ts';
import { RAIL_TOP } from '../../view/stage/rails.ts';
import type { Look } from '../../view/theme/look.ts';

/** Texels across one number's square, and squares across the sheet. */
const SQUARE = 256;
const COLUMNS = 4;
const SHEET = SQUARE * COLUMNS;

/** The numbers of pool balls, each in its own square. A 6 and a 9 are underlined. */
function createNumerals(): DataTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: SHEET, height: SHEET });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.textAlign = 'center';
  for (let number = 1; number <= BALL_COUNT; number++) {
    const underlined = number === 6 || number === 9;
    const size = SQUARE * (number > 9 ? 0.66 : underlined ? 0.74 : 0.82);
    pen.font = `bold ${size}px Helvetica, Arial, sans-serif`;
    const ink = pen.measureText(String(number));
    const x = SQUARE * ((number % COLUMNS) + 0.5);
    const y = SQUARE * (Math.floor(number / COLUMNS) + (underlined ? 0.455 : 0.5));
    const baseline = y + ink.actualBoundingBoxAscent / 2;
    pen.fillText(String(number), x + (ink.actualBoundingBoxLeft - ink.actualBoundingBoxRight) / 2, baseline);
    if (underlined) pen.fillRect(x - 0.17 * SQUARE, baseline + 0.055 * SQUARE, 0.34 * SQUARE, 0.055 * SQUARE);
  }
  const { data } = pen.getImageData(0, 0, SHEET, SHEET);
  const inks = new Uint8Array(SHEET * SHEET).map((_, texel) => data[4 * texel + 3]);
  const texture = new DataTexture(inks, SHEET, SHEET, RedFormat);
  texture.generateMipmaps = true;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

const BED = /* glsl */ `
  // Half the playing surface, which lies inside cushions of two inches on a nine-foot table.
  vec2 halfBed() { return halfTable - 0.58 * railWidth; }
`;

const CHALK = /* glsl */ `
  ${BED}

  // The head string, and the spots on which the cue ball and the rack stand.
  float chalkAt(vec2 point, vec2 pixel) {
    float quarter = 0.5 * halfBed().x;
    float string = clamp(0.5 + 0.5 * pixelRatio - abs(point.x + quarter) / pixel.x, 0.0, 1.0);
    float toSpot = length(vec2(abs(point.x) - quarter, point.y)) - 0.085 * railWidth;
    return max(0.1 * string, 0.5 * clamp(0.5 - toSpot / pixel.y, 0.0, 1.0));
  }
`;

const RAIL = /* glsl */ `
  ${BED}

  // The sights divide the bed into eight by four. There is none at a side pocket.
  float inlayAt(bool atEnd, float along, float outward, float pixel) {
    float halfLength = (atEnd ? halfBed().y : halfBed().x) / railWidth;
    float spacing = halfLength / max(round(2.0 * halfLength * railWidth / min(halfBed().x, halfBed().y)), 1.0);
    if (!atEnd && abs(along) < 0.5 * spacing) return 0.0;
    vec2 fromSight = abs(vec2(along - spacing * round(along / spacing), outward - 0.46));
    return smoothstep(-pixel, pixel, 0.075 - dot(fromSight, vec2(0.85, 0.55))) * step(abs(along), halfLength - 0.5);
  }

  // The cushions are walls, so the rail is all wood.
  float woodAt(float outward, float height, float pixel) { return 1.0; }

  float notchRimWidth(vec4 notch) { return 0.2; }
`;

const POCKET = /* glsl */ `
  const float LINING_LIGHT = 0.45;

  // The cloth is turned over the edge of the hole.
  vec3 litPocketEdge(vec2 outward, float share, vec3 sight) {
    return clothColor * mix(0.15, 0.72 + 0.3 * paleness, min(share, 1.0));
  }
`;

const WALL = /* glsl */ `
  // Plain walls are the table's cushions and jaws.
  bool isCushion() { return !seeThrough && barStyle() == WOOD_BAR && barColor.a < 0.5; }

  vec3 litWall(vec3 normal, vec2 outward, vec3 sight) {
    if (!isCushion()) return litWood(normal, outward, sight);
    vec2 point = barAxes.xy + fromBar(hitPoint.xy);
    vec2 fromRail = (halfTable - abs(point)) / railWidth;
    // The cloth is dull where it is tucked under the rail, and catches the light toward the nose.
    float sheen = mix(0.62, 1.3 - 0.42 * paleness, smoothstep(-0.1, 0.6, min(fromRail.x, fromRail.y)));
    return litTimber(clothColor * sheen * lampLight(point), 0.0, normalize(normal + vec3(0.0, 0.0, 0.25)), sight);
  }

  float edgeRadius() { return isCushion() ? 0.05 : 0.16; }
  float reachOverRail() { return isCushion() ? 0.03 : 0.6; }
`;

const WALL_SHADOW = /* glsl */ `
  // Only a pocket is to be seen this close to a rail, and no shadow lies on a hole.
  float shadowShareAt(vec2 point) {
    vec2 fromRail = (halfTable - abs(point)) / railWidth;
    return smoothstep(0.2, 0.55, min(fromRail.x, fromRail.y));
  }
`;

const BALL = /* glsl */ `
  uniform sampler2D lookTexture;

  // The ink at a point of a number's disc, whose radius is 1 there, as it is for 'pixel'.
  float numeral(int number, vec2 point, float pixel) {
    vec2 square = vec2(number % ${COLUMNS}, number / ${COLUMNS}) + 0.5 + 0.5 * vec2(point.x, -point.y);
    float texels = 0.5 * ${SQUARE}.0 * pixel;
    // Close up, it is read a little blurred and then sharpened, so that its outline stays a clean curve.
    float ink = textureLod(lookTexture, square / ${COLUMNS}.0, clamp(log2(texels) - 0.6, 1.0, 6.0)).x;
    return clamp(0.5 + (ink - 0.5) * max(1.4 / texels, 1.0), 0.0, 1.0) * step(dot(point, point), 1.0);
  }

  // The number is at each pole, in a disc that lies within the stripe. The cue ball has none.
  void addMarking(int number, vec3 spot, float pixel) {
    #ifdef SPUN
      if (number <= 0) addSpots(vec3(0.5, 0.02, 0.02), spot, pixel, 1.0);
    #endif
    if (number <= 0) return;
    const float DISC = 0.5;
    float bare = number < ${FIRST_STRIPE} ? 0.0 : within(0.62 - abs(spot.y), pixel);
    float disc = within(length(spot.xy) - DISC, pixel);
    vec2 inDisc = vec2(spot.z < 0.0 ? -spot.x : spot.x, spot.y) / DISC;
    float ink = numeral(number, inDisc, pixel / DISC);
    albedo = mix(albedo, IVORY, max(bare, disc)) * (1.0 - ink);
    // So that no glare hides the number.
    varnish -= 0.85 * ink;
  }
`;

/** A pool table and its balls. A sphere's label says which ball it is. */
export const POOL_LOOK: Look = {
  name: 'pool',
  slots: {
    lamp: 'const float LAMP_FALLOFF = 0.6;',
    chalk: CHALK,
    rail: RAIL,
    // Black leather.
    rim: 'const vec3 RIM_COLOR = vec3(0.026, 0.023, 0.022);',
    pocket: POCKET,
    wall: WALL,
    wallShadow: WALL_SHADOW,
    sphere: BALL,
  },
  createTexture: createNumerals,
  railProfile: [
    [0, 0, 180],
    [0, 0.44, 170],
    [0.02, 0.485, 125],
    [0.06, RAIL_TOP, 94],
    ...PLAIN_RAIL.filter(([out]) => out > 0.8),
  ],
  // The rails stand just over the cushions.
  railRise: 0.66,
  markingOf: ballNumber,
  colors: { 0: '#f6f1e4' },
};
