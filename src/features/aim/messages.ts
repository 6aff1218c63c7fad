import type { Shot } from '../../document/commands/motion.ts';
import type { Vector } from '../../scene/types.ts';

/** A shot that is being lined up. */
export interface Aiming {
  /** Null until the cue has been drawn back. */
  shot: Shot | null;
  /** How many hits of the sphere that is shot are followed. At 0, its line alone is shown, as far as the first. */
  hits: number;
  /** Set for a cue that stands by a table at rest. Any other aim holds time for as long as it lasts. */
  letsTimeRun?: boolean;
  /** Comes back with the forecast. */
  serial: number;
}

/** A sphere's centre at an instant, in simulated seconds. */
export interface Moment extends Vector {
  time: number;
}

/** Where a sphere is when it hits something. */
export interface Contact extends Moment {
  /** The sphere that touches: the track's own, or for the one that is shot, any of its cluster. */
  id: number;
  radius: number;
  /** The last of the track's `points` that the sphere has reached by then. */
  reached: number;
  /** The point of contact. */
  point: Vector;
  /** The sphere or the wall that is hit. Both are null for a rail. */
  other: number | null;
  wall: number | null;
}

/** `hit` is the last one that is followed, and `onward` is where the forecast ran out. */
export type Ending = 'hit' | 'rest' | 'pocket' | 'edge' | 'onward';

/** The future of one sphere, from the shot or from the hit that brings it in. */
export interface Track {
  id: number;
  radius: number;
  /** The sphere that strikes this one; null for the one that is shot. */
  by: number | null;
  /** The sphere's path up to that hit, if it is moving already. */
  approach: Vector[];
  /** The path of its centre: every corner, and enough of each curve. */
  points: Vector[];
  contacts: Contact[];
  ending: Ending;
  end: Moment;
}

/** What a shot will do. */
export interface Forecast {
  serial: number;
  /** The first track is of the sphere that is shot. There are none if the shot would be refused. */
  tracks: Track[];
  /** False if a longer forecast will follow, unless the aim changes first. */
  isFinal: boolean;
  /** Why the shot would be refused. */
  refusal?: string;
}

declare module '../../runtime/protocol/messages.ts' {
  interface Notices {
    /** The aim lasts until `aiming` is null again, or an edit makes a shot. */
    aim: { aiming: Aiming | null };
  }
  interface Reports {
    forecast: { forecast: Forecast };
  }
}
