import { coveredArea } from '../../scene/fit.ts';
import { LIMITS } from '../../scene/limits.ts';
import { reachOf } from '../../scene/parts.ts';
import type { SourceSphere, Sphere, Zone } from '../../scene/types.ts';
import { Circle } from '../shapes/places.ts';
import type { ZoneRecord } from '../shapes/zones.ts';
import type { State } from '../state.ts';
import { scatter } from '../store/chance.ts';
import { spinEnergy } from '../store/spin.ts';
import { LAST_SPHERE_ID } from '../store/store.ts';
import { SOURCE } from '../tuning.ts';
import { appendSphere } from './population.ts';
import { Room } from './room.ts';

// A source has a turn whenever the scene's time is a multiple of 1/rate. Where it tries to put its sphere goes
// by the number of the turn alone, so a clone or a saved scene goes on alike. A turn with no room is lost.

type Source = Zone & Required<Pick<Zone, 'rate' | 'limit' | 'sphere'>>;

const spot = new Circle();

const radiusOfSource = ({ zone }: ZoneRecord): number => (zone as Source).sphere.radius;

function turnAt({ rate }: Source, time: number): number {
  return Math.floor(time * rate + SOURCE.turnRounding);
}

function hasRoomOnTable({ store, settings, edits }: State, { limit, sphere }: Source): boolean {
  const covered = edits.coveredArea + coveredArea({ radius: sphere.radius, fixed: false });
  const isCovered = covered > LIMITS.coverage * 4 * settings.halfWidth * settings.halfHeight;
  return store.count < limit && store.nextId <= LAST_SPHERE_ID && !isCovered;
}

export function hasRunningSource(state: State): boolean {
  const sources = state.zones.ofKind.source;
  for (let index = 0; index < sources.length; index++) {
    const source = sources[index].zone as Source;
    if (source.rate > 0 && hasRoomOnTable(state, source)) return true;
  }
  return false;
}

/** Seconds to the next turn of any source, or Infinity if turns come too thick to give each its own instant. */
export function timeToNextTurn({ zones, clock }: State): number {
  const now = clock.now + clock.offset;
  let wait = Infinity;
  let turnsPerSecond = 0;
  for (let index = 0; index < zones.ofKind.source.length; index++) {
    const source = zones.ofKind.source[index].zone as Source;
    turnsPerSecond += source.rate;
    const next = (turnAt(source, Math.max(now, zones.servedUntil)) + 1) / source.rate - now;
    if (next > 0) wait = Math.min(wait, next);
  }
  return turnsPerSecond <= SOURCE.mostExactTurns ? wait : Infinity;
}

/** Puts `spot` somewhere in a source: in the first tries, so that the whole sphere is inside. */
function chooseSpot(source: Source, turn: number, stream: number, attempt: number): void {
  const { radius } = source.sphere;
  const reach = reachOf(source);
  const inset = attempt < SOURCE.triesInside ? radius : 0;
  const salt = 2 * (stream * SOURCE.tries + attempt);
  const x = scatter(turn, salt);
  const y = scatter(turn, salt + 1);
  // For a circle, each square about the middle is drawn in to the circle inside it.
  const shrink =
    source.radius === undefined ? 1 : Math.max(Math.abs(x), Math.abs(y)) / Math.sqrt(x * x + y * y);
  spot.x = source.x + x * (shrink || 0) * Math.max(0, reach.x - inset);
  spot.y = source.y + y * (shrink || 0) * Math.max(0, reach.y - inset);
  spot.radius = radius;
}

function emit(state: State, id: number, traits: SourceSphere): void {
  const { totals, settings } = state;
  const sphere: Sphere = { ...traits, x: spot.x, y: spot.y, fixed: false };
  const { x, y, vx, vy, mass } = sphere;
  const slot = appendSphere(state, sphere);
  state.zones.countOne(id);
  totals.sourceEnergy += mass * ((vx * vx + vy * vy) / 2 - (settings.gravityX * x + settings.gravityY * y));
  totals.sourceEnergy += spinEnergy(state.store, settings, slot, sphere.spin);
  totals.sourceMomentum.add(mass * vx, mass * vy);
}

/** False if there was no room. */
function takeTurn(state: State, room: Room, { id, zone }: ZoneRecord, stream: number, turn: number): boolean {
  const source = zone as Source;
  for (let attempt = 0; attempt < SOURCE.tries && hasRoomOnTable(state, source); attempt++) {
    chooseSpot(source, turn, stream, attempt);
    if (!room.isFree(spot)) continue;
    room.take(spot);
    emit(state, id, source.sphere);
    return true;
  }
  return false;
}

/** Call at the end of a sub-step. Gives each source the turns that have come since the last. */
export function runSources(state: State): void {
  const { zones, clock } = state;
  const sources = zones.ofKind.source;
  const from = zones.servedUntil;
  let room: Room | undefined;
  zones.servedUntil = Math.max(from, clock.now + clock.offset);
  for (let stream = 0; stream < sources.length; stream++) {
    const source = sources[stream].zone as Source;
    const last = turnAt(source, zones.servedUntil);
    let turnsLeft = last - turnAt(source, from);
    if (!(turnsLeft > 0 && hasRoomOnTable(state, source))) continue;
    // A step that adds a sphere sorts all spheres by cell twice, where a plain gas does so every other step.
    // That is why a source makes the benchmark's gas 2.76 times as costly.
    room ??= new Room(state, Math.max(...sources.map(radiusOfSource)));
    while (turnsLeft > 0 && takeTurn(state, room, sources[stream], stream, last - --turnsLeft));
  }
}
