import { CaromError } from '../scene/error.ts';
import { check, durationSchema } from '../scene/schema.ts';
import type { HitReader } from './impacts/events.ts';
import { following } from './impacts/follower.ts';
import type { HitLog } from './impacts/log.ts';
import { Stop } from './impacts/window.ts';
import { Listeners } from './listeners.ts';
import { describeStop, listCollisions, listPocketings } from './readings/hits.ts';
import { ZoneNews } from './readings/zone-news.ts';
import type { State } from './state.ts';
import { advanceSubStep } from './step.ts';
import { NONE } from './store/store.ts';
import type { Collision, Pocketing } from './types.ts';
import { forgetExits } from './upkeep/population.ts';

/** Takes a world through the sub-steps of a step, and tells of the hits, crossings and exits on the way. */
export class Stepper {
  readonly hitListeners = new Listeners<Collision>();
  readonly pocketListeners = new Listeners<Pocketing>();
  readonly zoneNews: ZoneNews;
  private readers: HitReader[] = [];
  private heard: Collision[] = [];
  private isAnnouncing = false;
  readonly stop = new Stop();
  /** A step stops early after about so many hits, or other work that takes as long. */
  mostWork = Infinity;

  constructor(readonly state: State) {
    this.zoneNews = new ZoneNews(state);
    this.addReader((log: HitLog): void => {
      if (this.hitListeners.subscriptions.length > 0 || this.stop.atCollision)
        listCollisions(state, log, this.heard);
    });
  }

  addReader(reader: HitReader): () => void {
    this.readers = [...this.readers, reader];
    return (): void => {
      this.readers = this.readers.filter((other) => other !== reader);
    };
  }

  step(seconds: number): void {
    this.checkCall(seconds, 'seconds');
    this.stop.atCollision = false;
    this.stop.workLeft = this.mostWork;
    this.advance(seconds);
  }

  /** Hits that were resolved at one instant are returned one call at a time, with no time between them. */
  stepToCollision(maxSeconds: number): Collision | null {
    this.checkCall(maxSeconds, 'maxSeconds');
    const { state, stop } = this;
    state.stoppedAt.shift();
    if (state.stoppedAt.length === 0 || state.edits.isPending) {
      stop.atCollision = true;
      stop.workLeft = Infinity;
      this.advance(maxSeconds);
    }
    return state.stoppedAt[0]?.collision ?? null;
  }

  /** Tells the zone listeners what edits have done since the last sub-step. */
  tellOfEdits(): void {
    this.zoneNews.gatherEdits();
    if (!this.zoneNews.isEmpty) this.announce([]);
  }

  private checkCall(seconds: number, name: string): void {
    // The schema is asked only for its message, since a step must not allocate.
    if (!(Number.isFinite(seconds) && seconds >= 0)) check(durationSchema, seconds, name);
    if (this.isAnnouncing)
      throw new CaromError('a collision listener cannot step the world that it listens to');
    if (this.state.clock.sceneTime + seconds === Infinity) {
      throw new CaromError(`${name} must leave the time finite, got ${seconds}`);
    }
  }

  private advance(seconds: number): void {
    const { state, stop, zoneNews } = this;
    const { clock } = state;
    const end = clock.sceneTime + seconds;
    if (state.stoppedAt.length > 0) state.stoppedAt = [];
    clock.offset = clock.sceneTime - clock.now;
    clock.remaining = seconds;
    this.tellOfEdits();
    while (clock.remaining > 0 && stop.workLeft > 0 && state.stoppedAt.length === 0) {
      zoneNews.gatherEdits();
      following.follower = zoneNews.watch;
      advanceSubStep(state, stop, this.readers);
      following.follower = null;
      clock.sceneTime = Math.max(clock.sceneTime, end - Math.max(0, clock.remaining));
      if (stop.atCollision && this.heard.length > 0) {
        state.stoppedAt = describeStop(state, this.heard);
        clock.sceneTime = this.heard[0].time;
      }
      zoneNews.gatherSubStep();
      if (this.heard.length === 0 && state.exits.length === 0 && zoneNews.isEmpty) continue;
      const pocketings = listPocketings(state);
      forgetExits(state);
      this.announce(pocketings);
    }
    this.tellOfEdits();
  }

  /** Hits, crossings and exits, in order of time. A sphere's hits and crossings come before its exit. */
  private announce(pocketings: Pocketing[]): void {
    const { store } = this.state;
    const { heard, zoneNews } = this;
    // Only a removal changes the difference between the ids given out and the spheres that are left.
    const removals = store.nextId - store.count;
    const isRemoved = (id: number | null): boolean =>
      store.nextId - store.count !== removals &&
      id !== null &&
      store.slotOf(id) === NONE &&
      !pocketings.some(({ sphere }) => sphere.id === id);
    let told = 0;
    const tellExitsBefore = (time: number): void => {
      for (; told < pocketings.length && pocketings[told].time < time; told++) {
        zoneNews.tell(pocketings[told].time, isRemoved);
        for (const { listener } of this.pocketListeners.subscriptions) listener(pocketings[told]);
      }
    };
    this.heard = [];
    this.isAnnouncing = true;
    try {
      for (const hit of heard) {
        tellExitsBefore(hit.time);
        zoneNews.tell(hit.time, isRemoved);
        for (const { listener } of this.hitListeners.subscriptions) {
          if (!(isRemoved(hit.a) || isRemoved(hit.b))) listener(hit);
        }
      }
      tellExitsBefore(Infinity);
      zoneNews.tell(Infinity, isRemoved);
    } finally {
      this.isAnnouncing = false;
    }
  }
}
