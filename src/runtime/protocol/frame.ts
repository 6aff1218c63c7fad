import type { ClusterBonds, Pocketing, SphereTraits } from '../../engine/types.ts';
import type { ListedKind, PartState } from '../../scene/kinds.ts';
import type { Settings } from '../../scene/types.ts';

/** Numbers per hit in a frame's `impacts`: x, y, the smaller radius, and a strength from 0 to 1. */
export const IMPACT_STRIDE = 4;
/** More spheres than this leaving in one frame could not be told apart. */
export const MOST_POCKETED = 64;
/** A larger crowd has no waypoints, which would cost more than its short trails gain. */
const LARGEST_COUNT_WITH_WAYPOINTS = 500;

/** Two seconds of steps for that many, and more for fewer, whose long trails would show a gap. */
export function mostWaypoints(count: number): number {
  if (count > LARGEST_COUNT_WITH_WAYPOINTS) return 0;
  return Math.min(Math.floor((120 * LARGEST_COUNT_WITH_WAYPOINTS) / count), 2000);
}

/** The spheres at a step that is not shown, so that trails keep their corners on a slow machine. */
export interface Waypoint {
  time: number;
  ids: Int32Array;
  /** As in a frame. */
  motion: Float32Array;
}

/** In order of id, as of their last edit. */
export type PartLists = { [K in ListedKind]: readonly PartState<K>[] };

/**
 * What the view draws: the world at one instant. `traits`, `clusters`, `settings` and the lists of parts
 * stay the same objects from frame to frame until they change, so comparing them tells what to upload.
 */
export interface Frame extends PartLists {
  /** Simulated seconds. */
  time: number;
  count: number;
  /** x, y, vx, vy per sphere, in order of id. The buffer is recycled once a newer frame is shown. */
  motion: Float32Array;
  /** SPIN_STRIDE numbers per sphere, in the same buffer as `motion`. Null unless something grips or spins. */
  spins: Float32Array | null;
  traits: SphereTraits;
  clusters: ClusterBonds;
  settings: Settings;
  /** PISTON_STRIDE numbers for each wall that can slide now. */
  pistons: Float64Array;
  /** In the order of `zones`. */
  zoneCounts: Float64Array;
  /** In N, in the order of `links`. */
  tensions: Float32Array;
  /** The spheres that have left the table since the frame before, up to MOST_POCKETED. */
  pocketed: readonly Pocketing[];
  /** The steps between the frame before and this one, up to the last `mostWaypoints`. */
  waypoints: readonly Waypoint[];
  /** The hardest hits since the frame before. */
  impacts: Float32Array;
  /** False when the spheres jumped here (a load, an edit), so that nothing blends from the frame before. */
  continuous: boolean;
  /** Simulated seconds per real second when it was sent; 0 while paused. */
  rate: number;
}

type RarelyChanged = 'traits' | 'clusters' | 'settings' | ListedKind;

/** A frame without the parts that are the same as in the one before. */
export type FramePacket = Omit<Frame, RarelyChanged | 'rate'> & Partial<Pick<Frame, RarelyChanged>>;

/** The indices of up to `most` spheres that leave trails, and for how many free spheres each stands. */
export function chooseTrailed(
  { fixed, mass }: Pick<SphereTraits, 'fixed' | 'mass'>,
  heaviestOnly: boolean,
  most: number,
): { indices: number[]; stride: number } {
  const free: number[] = [];
  for (let index = 0; index < fixed.length; index++) if (!fixed[index]) free.push(index);
  if (heaviestOnly && free.length > 0)
    return { indices: [free.reduce((best, index) => (mass[index] > mass[best] ? index : best))], stride: 1 };
  const stride = Math.max(Math.ceil(free.length / most), 1);
  return { indices: free.filter((_, place) => place % stride === 0), stride };
}
