import type { Mode } from '../../scene/types.ts';
import { clamp } from '../../scene/vector.ts';

export const MODE_COLORS: Record<Mode, string> = {
  elastic: '#4ea8ff',
  inelastic: '#ffa53d',
  magnetic: '#d98cff',
};

/** An elastic peg with no colour of its own. */
export const PEG_COLOR = '#c9c5ba';

/** The colour ramp, from little to much. Each stop is lighter than the last, so that the order reads in greyscale. */
export const RAMP = ['#3f5bf0', '#a857ee', '#ff6785', '#ffb13d', '#fdf68c'] as const;

export const CLUSTER_COLORS = [
  '#ff6b6b',
  '#ffd23f',
  '#4ea8ff',
  '#7ee081',
  '#d98cff',
  '#ff9b42',
  '#4fe3e0',
  '#ff8fc8',
];
/** A sphere that is stuck to none. */
export const LONE_COLOR = '#8b9499';

/** The colours of the instruments, which differ on a dark cloth and on a pale one. */
export interface Inks {
  velocity: string;
  momentum: string;
  spin: string;
  ramp: readonly string[];
  /** A link that pushes, one that bears nothing, and one that pulls. */
  tension: readonly string[];
  ghosts: readonly string[];
}

export const INKS: Record<'dark' | 'light', Inks> = {
  dark: {
    velocity: '#f4fff9',
    momentum: '#ffd23f',
    spin: '#7df3ff',
    ramp: RAMP,
    tension: ['#0fdccd', '#c3c7cc', '#ff5324'],
    ghosts: ['#ffffff', '#ffb08f', '#8fe9ff', '#ff9fe0', '#d4f57a', '#c4b2ff'],
  },
  light: {
    velocity: '#14232a',
    momentum: '#c2410c',
    spin: '#7a1fc2',
    ramp: ['#1e2fb8', '#8626d0', '#e62e6b', '#f7761a', '#f2b705'],
    tension: ['#00968f', '#80868c', '#e8340c'],
    ghosts: ['#1c2528', '#b8430f', '#04689c', '#b01e84', '#4a6e00', '#5b3cc4'],
  },
};

/** One of the inks as a CSS colour, which follows the theme by itself. */
export function cssInk(pick: (inks: Inks) => string): string {
  return `color-mix(in srgb, ${pick(INKS.light)} var(--carom-light-share), ${pick(INKS.dark)})`;
}

/** The colour for the kept run of this number, from 1. */
export function ghostColor(number: number, { ghosts }: Inks): string {
  return ghosts[(number - 1) % ghosts.length];
}

/** `#rrggbb` as 0xrrggbb. */
export function hexOf(color: string): number {
  return Number.parseInt(color.slice(1), 16);
}

export function channelsOf(color: string): number[] {
  return [16, 8, 0].map((shift) => (hexOf(color) >> shift) & 255);
}

/** Gives the colour a share of the way up a ramp, as 0xrrggbb. */
export function rampOf(stops: readonly string[]): (share: number) => number {
  const channels = stops.map(channelsOf);
  return (share) => {
    const place = clamp(share, 0, 1) * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    const to = channels[stop + 1];
    return channels[stop].reduce(
      (hex, from, channel) => (hex << 8) | Math.round(from + (to[channel] - from) * (place - stop)),
      0,
    );
  };
}

/** `rampOf` for shaders, with the stops of the theme. */
export const RAMP_GLSL = /* glsl */ `
  uniform vec3 rampStops[${RAMP.length}];

  vec3 ramp(float share) {
    float place = share * ${RAMP.length - 1}.0;
    vec3 color = rampStops[0];
    ${RAMP.slice(1)
      .map((_, at) => `color = mix(color, rampStops[${at + 1}], clamp(place - ${at}.0, 0.0, 1.0));`)
      .join('\n')}
    return color;
  }
`;
