import { clusterOf, spinOf } from '../clusters/clusters.ts';
import { halfStepOf, isBodyLying } from '../forces/tilt.ts';
import { leadOf } from '../links/lead.ts';
import type { LinkedBodies } from '../links/links.ts';
import { pathAt, VX, VY } from '../store/store.ts';
import type { LastingSpeeds } from '../store/support.ts';
import type { StruckBody } from '../types.ts';
import { COLLISION, type Hit, type HitList } from './hit.ts';

// How bodies moved just before a hit, for a stop at it. The stop gives a body its true velocity unless it lies on
// something, and the velocity before must be of the same kind, or the two would differ by more than the impulse.

function motionOf(bodies: LinkedBodies, slot: number, isTrue: boolean): StruckBody {
  const { store, clock } = bodies;
  const share = +isTrue;
  const { vx, vy } = halfStepOf(bodies, slot);
  const { x, y } = leadOf(bodies, slot);
  const cluster = clusterOf(bodies, slot);
  return {
    velocity: {
      x: store.path[pathAt(slot) + VX] + share * (vx + x) + 0,
      y: store.path[pathAt(slot) + VY] + share * (vy + y) + 0,
    },
    spin: store.hasSpin ? [store.spinX[slot], store.spinY[slot], spinOf(bodies, slot)] : [0, 0, 0],
    cluster: cluster && {
      ids: cluster.members.map((member) => store.id[member]),
      velocity: {
        x: cluster.vx + share * (vx + clock.sinceMiddle * cluster.pullX),
        y: cluster.vy + share * (vy + clock.sinceMiddle * cluster.pullY),
      },
      spin: cluster.spin + share * clock.sinceMiddle * cluster.pullSpin,
    },
  };
}

/** Call just before the hit is resolved. */
export function noteBefore(bodies: LinkedBodies, hit: Hit): void {
  hit.before = [hit.a, hit.b].map((slot) => motionOf(bodies, slot, true));
  hit.beforeIfLying = [hit.a, hit.b].map((slot) => motionOf(bodies, slot, false));
}

/** Call at the stop, before the bodies leave their chords. */
export function noteLying(bodies: LinkedBodies, wave: HitList, speeds: LastingSpeeds): void {
  for (const hit of wave.items.slice(0, wave.size)) {
    if (hit.outcome !== COLLISION) continue;
    for (const [side, slot] of [hit.a, hit.b].entries())
      if (isBodyLying(bodies, slot, speeds)) hit.before[side] = hit.beforeIfLying[side];
  }
}
