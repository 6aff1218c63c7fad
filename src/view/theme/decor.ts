import { Vector3, Vector4 } from 'three';
import type { Theme } from '../../scene/view.ts';
import { channelsOf, INKS, type Inks, RAMP } from './palette.ts';

// The colours of the room, which every shader can read. They are uniforms, so a change compiles nothing.

type Rgb = readonly [red: number, green: number, blue: number];

/** In linear light. */
interface Cloth {
  clothColor: Rgb;
  /** The light that comes off the cloth, which spheres mirror. */
  clothGlow: Rgb;
  /** The colour of the grid. */
  chalkColor: Rgb;
}

interface Room {
  /** In linear light: the two ends of the wood's grain. */
  darkWood: Rgb;
  lightWood: Rgb;
  /** In sRGB, like the rest: the floor far from the table, and close to it. */
  farFloor: Rgb;
  nearFloor: Rgb;
  /** Lines on the cloth, highlights, and the edge that sets a mark off from whatever is under it. */
  markColor: Rgb;
  haloColor: Rgb;
  edgeColor: Rgb;
}

const DARK_ROOM: Room = {
  darkWood: [0.022, 0.008, 0.004],
  lightWood: [0.115, 0.044, 0.017],
  farFloor: [0.035, 0.043, 0.055],
  nearFloor: [0.118, 0.133, 0.157],
  markColor: [0.82, 0.95, 0.88],
  haloColor: [1, 0.98, 0.92],
  edgeColor: [0.02, 0.05, 0.05],
};

const ROOMS: Record<Theme, Room> = {
  dark: DARK_ROOM,
  light: {
    darkWood: [0.17, 0.085, 0.032],
    lightWood: [0.44, 0.27, 0.125],
    farFloor: [0.945, 0.941, 0.922],
    nearFloor: [0.975, 0.972, 0.96],
    markColor: [0.08, 0.2, 0.17],
    haloColor: [0.04, 0.13, 0.2],
    edgeColor: [1, 1, 1],
  },
  // The page may be of any shade, so walls and lines are of a middle one.
  none: {
    ...DARK_ROOM,
    darkWood: [0.09, 0.04, 0.015],
    lightWood: [0.26, 0.13, 0.05],
    markColor: [0.5, 0.55, 0.55],
  },
};

const NO_CLOTH: Cloth = { clothColor: [0.1, 0.1, 0.1], clothGlow: [0.2, 0.2, 0.21], chalkColor: [0, 0, 0] };

/** The greys lean to blue, since the lamp is warm. */
const CLOTHS: Record<Theme, Record<'dyed' | 'neutral', Cloth>> = {
  dark: {
    dyed: {
      clothColor: [0.008, 0.088, 0.053],
      clothGlow: [0.015, 0.19, 0.105],
      chalkColor: [0.3, 0.52, 0.42],
    },
    neutral: {
      clothColor: [0.011, 0.012, 0.015],
      clothGlow: [0.035, 0.035, 0.04],
      chalkColor: [0.14, 0.15, 0.17],
    },
  },
  light: {
    dyed: { clothColor: [0.39, 0.53, 0.51], clothGlow: [0.36, 0.5, 0.43], chalkColor: [0, 0.05, 0.04] },
    neutral: { clothColor: [0.53, 0.57, 0.625], clothGlow: [0.46, 0.46, 0.46], chalkColor: [0, 0, 0] },
  },
  none: { dyed: NO_CLOTH, neutral: NO_CLOTH },
};

const COLOR_NAMES = [...Object.keys(DARK_ROOM), ...Object.keys(NO_CLOTH)] as (keyof Room | keyof Cloth)[];

/** Declares a Decor's uniforms. */
export const DECOR = /* glsl */ `
  uniform vec3 ${COLOR_NAMES.join(', ')};
  // 1 in the light theme, and 0 in the others.
  uniform float paleness;
  // Whether the page shows through, in place of the table.
  uniform bool seeThrough;
  // The colour of a sphere's shadow in sRGB, and its strength.
  uniform vec4 shadowColor;
`;

/** What the theme, and the use that colour is put to, make of the table and the marks on it. */
export class Decor {
  theme: Theme = 'dark';
  inks: Inks = INKS.dark;
  private neutral?: boolean;
  private readonly colors = Object.fromEntries(COLOR_NAMES.map((name) => [name, { value: new Vector3() }]));
  readonly uniforms = {
    ...this.colors,
    paleness: { value: 0 },
    seeThrough: { value: false },
    shadowColor: { value: new Vector4() },
    rampStops: { value: new Float32Array(3 * RAMP.length) },
  };

  constructor() {
    this.set('dark', false);
  }

  /** The cloth is `neutral` while colour carries data. Says whether that changed anything. */
  set(theme: Theme, neutral: boolean): boolean {
    if (theme === this.theme && neutral === this.neutral) return false;
    this.theme = theme;
    this.neutral = neutral;
    this.inks = INKS[theme === 'light' ? 'light' : 'dark'];
    const { uniforms } = this;
    const colors = { ...ROOMS[theme], ...CLOTHS[theme][neutral ? 'neutral' : 'dyed'] };
    for (const name of COLOR_NAMES) this.colors[name].value.set(...colors[name]);
    uniforms.paleness.value = Number(theme === 'light');
    uniforms.seeThrough.value = theme === 'none';
    if (theme === 'dark') uniforms.shadowColor.value.set(0, 0.012, 0.014, 1);
    else uniforms.shadowColor.value.set(0.02, 0.035, 0.05, 0.72);
    uniforms.rampStops.value.set(this.inks.ramp.flatMap(channelsOf).map((channel) => channel / 255));
    return true;
  }
}
