import type { Mode } from '../../scene/types.ts';

export type Timbre = Mode | 'rail';

/** The sound of one hit. */
export interface Click {
  timbre: Timbre;
  /** From 0 to 1, as the square root of the impulse. */
  loudness: number;
  /** A factor on the timbre's frequencies: smaller spheres ring higher. */
  pitch: number;
  /** From −1 at the left rail to 1 at the right. */
  pan: number;
}

declare module '../../runtime/protocol/messages.ts' {
  interface Notices {
    sound: { on: boolean };
  }
  interface Reports {
    clicks: { clicks: Click[] };
  }
}
