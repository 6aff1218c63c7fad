// How the computer's levels differ.

import type { Level } from '../../../scene/view.ts';

const DEGREE = Math.PI / 180;

export interface Skill {
  /** The standard deviation of the cue's direction, in radians. */
  aimError: number;
  /** That of its speed, as a share of the speed. */
  speedError: number;
  /** How many of the likeliest pots it looks at. */
  choices: number;
  /** Whether it cares where the cue ball stops. Only then has it a use for spin and for safeties. */
  playsPosition: boolean;
}

export const SKILLS: Record<Level, Skill> = {
  easy: { aimError: 1.3 * DEGREE, speedError: 0.15, choices: 2, playsPosition: false },
  medium: { aimError: 0.3 * DEGREE, speedError: 0.08, choices: 4, playsPosition: false },
  hard: { aimError: 0.08 * DEGREE, speedError: 0.03, choices: 8, playsPosition: true },
};

/** The chance that an error with this standard deviation is within `leeway` of zero. */
export function chanceWithin(leeway: number, deviation: number): number {
  // Pólya's form of the normal integral is right to within 0.007.
  return Math.sqrt(1 - Math.exp((-2 / Math.PI) * (leeway / deviation) ** 2));
}
