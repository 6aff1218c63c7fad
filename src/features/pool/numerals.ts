import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RedFormat } from 'three';
import { BALL_COUNT } from '../../scene/pool-balls.ts';

/** Texels across one number's square, and squares across the sheet. */
const SQUARE = 256;
const COLUMNS = 4;
const SHEET = SQUARE * COLUMNS;

/** Reads the sheet of numerals in a fragment shader. */
export const NUMERALS = /* glsl */ `
  uniform sampler2D lookTexture;

  // The ink at a point of a number's disc, whose radius is 1 there, as it is for 'pixel'.
  float numeral(int number, vec2 point, float pixel) {
    vec2 square = vec2(number % ${COLUMNS}, number / ${COLUMNS}) + 0.5 + 0.5 * vec2(point.x, -point.y);
    float texels = 0.5 * ${SQUARE}.0 * pixel;
    // Close up, it is read a little blurred and then sharpened, so that its outline stays a clean curve.
    float ink = textureLod(lookTexture, square / ${COLUMNS}.0, clamp(log2(texels) - 0.6, 1.0, 6.0)).x;
    return clamp(0.5 + (ink - 0.5) * max(1.4 / texels, 1.0), 0.0, 1.0) * step(dot(point, point), 1.0);
  }
`;

/** The numbers of pool balls, each in its own square. A 6 and a 9 are underlined. */
export function createNumerals(): DataTexture {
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
