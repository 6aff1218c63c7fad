import { type Command, velocityOfShot } from '../../document/commands/commands.ts';
import { isAtRest, tellOfEdits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Topic, WorldEvent } from '../protocol/events.ts';

/** Seconds by which the time of one hit may differ between a whole step and a step that was cut at it. */
const SAME_INSTANT = 1e-9;

/** Follows the steps that the user sees being taken, and none of those of a seek or a preview. */
export interface StepObserver {
  beforeStep(world: World): void;
  /** The steps so far no longer count: they have been taken back, or the world has been put at another moment. */
  forget(): void;
}

/** Notes what happens as time passes on the table. It does nothing for a topic that no script listens to. */
export class Reporter {
  topics: readonly Topic[] = [];
  readonly observers: StepObserver[] = [];
  private events: WorldEvent[] = [];
  /** Whether something has moved since the last rest. */
  private hasMoved = false;
  /** The world whose counters are listened to. That lasts from step to step, since edits between them count too. */
  private counted: { world: World; stop(): void } | null = null;

  /** Lets time pass by `work`. Seeks, previews and summaries do not come through here, and so stay silent. */
  during<Outcome>(world: World, work: () => Outcome): Outcome {
    const { topics, events } = this;
    for (const observer of this.observers) observer.beforeStep(world);
    this.listenToCounters(world);
    this.hasMoved &&= topics.includes('rest');
    if (topics.length === 0) return work();
    const stops = [
      topics.includes('collision') &&
        world.onCollision((event) => events.push({ topic: 'collision', event })),
      topics.includes('pocket') && world.onPocket((event) => events.push({ topic: 'pocket', event })),
    ];
    try {
      return topics.includes('rest') ? this.watchForRest(world, work) : work();
    } finally {
      for (const stop of stops) if (stop) stop();
    }
  }

  /** Does a command by `work`. A script's own commands are no shots. */
  duringCommand<Outcome>(world: World, command: Command, work: () => Outcome): Outcome {
    this.listenToCounters(world);
    const mayBeShot = this.topics.includes('shot') && !('isExact' in command);
    const velocity = mayBeShot ? velocityOfShot(world, command) : null;
    const outcome = work();
    if (velocity && 'id' in command)
      this.events.push({ topic: 'shot', event: { time: world.time, id: command.id, velocity } });
    return outcome;
  }

  /** Returns a function that takes back what has been noted since: all of it, or that up to a time. */
  mark(): (upTo?: number) => void {
    const { length } = this.events;
    const { hasMoved } = this;
    return (upTo = Infinity): void => {
      this.hearOfEdits();
      this.events = this.events.filter(
        ({ event }, place) => place < length || event.time > upTo + SAME_INSTANT,
      );
      if (upTo === Infinity) this.hasMoved = hasMoved;
      for (const observer of this.observers) observer.forget();
    };
  }

  /** Call it when the world has been put at another moment. */
  forgetMotion(): void {
    this.hasMoved = false;
    this.leaveCounters();
    for (const observer of this.observers) observer.forget();
  }

  take(): WorldEvent[] {
    this.hearOfEdits();
    return this.events.splice(0);
  }

  private listenToCounters(world: World): void {
    const isWanted = this.topics.includes('zone');
    if (!isWanted || this.counted?.world !== world) this.leaveCounters();
    if (isWanted)
      this.counted ??= { world, stop: world.onZone((event) => this.events.push({ topic: 'zone', event })) };
  }

  private leaveCounters(): void {
    this.counted?.stop();
    this.counted = null;
  }

  /** In a pause, no step comes to tell what edits have done to the counters. */
  private hearOfEdits(): void {
    if (this.counted) tellOfEdits(this.counted.world);
  }

  /** An edit unsettles a world for a step, even a change of colour, so only energy counts as motion. */
  private watchForRest<Outcome>(world: World, work: () => Outcome): Outcome {
    const before = this.hasMoved || isAtRest(world) ? null : world.measure();
    const outcome = work();
    if (before)
      this.hasMoved = before.kineticEnergy > 0 || world.measure().potentialEnergy !== before.potentialEnergy;
    if (this.hasMoved && isAtRest(world)) {
      this.hasMoved = false;
      this.events.push({ topic: 'rest', event: { time: world.time } });
    }
    return outcome;
  }
}
