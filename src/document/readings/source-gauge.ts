import { readZoneCounts } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';

/** A source is judged over at least this much simulated time, and this many of its turns. */
const STRETCH = { seconds: 1, turns: 4 };
/** A source keeps up if it misses no more than this share of its turns, and one for the stretch's ends. */
const SPARED = 0.05;

/** A source that adds fewer spheres than its rate asks for. */
export interface Shortfall {
  id: number;
  cause: 'room' | 'limit';
  /** The spheres that the source does add in a second. */
  rate: number;
}

interface Watch {
  id: number;
  /** The source's place in the list of all zones. */
  place: number;
  rate: number;
  limit: number;
  /** When the present stretch began, and how many spheres the source had added by then. */
  since: { time: number; count: number } | null;
  hasMetLimit: boolean;
  /** The verdict on the last whole stretch. */
  verdict: Shortfall | null;
}

/** Ends the present stretch if it is long enough. */
function judge(watch: Watch, time: number, count: number, isAtLimit: boolean): void {
  watch.hasMetLimit ||= isAtLimit;
  const { id, rate, since, hasMetLimit } = watch;
  if (since) {
    const [seconds, added] = [time - since.time, count - since.count];
    if (seconds < Math.max(STRETCH.seconds, STRETCH.turns / rate)) return;
    const keepsUp = added + 1 >= (1 - SPARED) * rate * seconds;
    watch.verdict = keepsUp ? null : { id, cause: hasMetLimit ? 'limit' : 'room', rate: added / seconds };
  }
  watch.since = { time, count };
  watch.hasMetLimit = isAtLimit;
}

function watchesOf(world: World): Watch[] {
  return world
    .zones()
    .flatMap(({ id, rate, limit = 0 }, place) =>
      rate ? { id, place, rate, limit, since: null, hasMetLimit: false, verdict: null } : [],
    );
}

/** Finds the sources that fall behind their rates, from their counts. It serves while time goes on with no building. */
export class SourceGauge {
  private watches: Watch[] | undefined;

  read(world: World): Shortfall[] {
    this.watches ??= watchesOf(world);
    if (this.watches.length === 0) return [];
    const counts = readZoneCounts(world);
    return this.watches.flatMap((watch): Shortfall | [] => {
      const isAtLimit = world.count >= watch.limit;
      judge(watch, world.time, counts[watch.place], isAtLimit);
      return isAtLimit ? { id: watch.id, cause: 'limit', rate: 0 } : (watch.verdict ?? []);
    });
  }
}
