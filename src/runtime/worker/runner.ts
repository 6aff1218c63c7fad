import { Copier } from '../../document/copies.ts';
import { Drafter } from '../../document/drafts/drafter.ts';
import type { DocumentInfo } from '../../document/history/document.ts';
import { addGame } from '../../document/history/game.ts';
import { type DocumentSource, type OnStage, openSource } from '../../document/opening.ts';
import { type Sample, sampleChanges } from '../../document/readings/samples.ts';
import { SelectionWatch } from '../../document/readings/selection-watch.ts';
import { csvWarning, spheresToCsv } from '../../formats/csv-writing.ts';
import { stringifyScene } from '../../formats/index.ts';
import { encodeLink } from '../../formats/link.ts';
import { CaromError } from '../../scene/error.ts';
import { check, finiteSchema } from '../../scene/schema.ts';
import type { Scene } from '../../scene/types.ts';
import { packEvents } from '../protocol/events.ts';
import type {
  Answers,
  Call,
  FromWorker,
  Loaded,
  Notice,
  Notices,
  Restart,
  Status,
  ToWorker,
} from '../protocol/messages.ts';
import { hasEdited, type Refusal, type Reply, type WorldRequest } from '../protocol/requests.ts';
import { FixedStepClock } from './clock.ts';
import type { CallHandlers, WorkerContext, WorkerFeature, WorkerHooks } from './feature.ts';
import { serve } from './scripting.ts';
import type { Session } from './session.ts';
import { Workbench } from './workbench.ts';

/** After stepping for this long, the runner sends a frame and reads its messages. */
const TICK_BUDGET_MS = 12;
const STATUS_INTERVAL_MS = 100;
/** A page that has drawn nothing for this long is not being watched, and time waits for it. */
const UNWATCHED_AFTER_MS = 2500;
/** More frames than this would pile up in front of a busy page. */
const MOST_FRAMES_IN_FLIGHT = 2;
/** Time waits for listeners that are this many events behind. */
const MOST_EVENTS_IN_FLIGHT = 50_000;

/** What the runner needs from its surroundings. */
interface RunnerHost {
  /** Milliseconds. */
  now(): number;
  post(message: FromWorker, transfer?: ArrayBuffer[]): void;
}

type AppCall = Exclude<Call, { type: 'script' }>;
type Answer = Answers[keyof Answers];

function refusalOf(error: unknown): Refusal {
  const message = error instanceof Error ? error.message : String(error);
  return { message, badInput: error instanceof CaromError };
}

/** A Blob crosses to the page without being copied. */
function writeFile(scene: Scene, format: 'json' | 'csv'): Answers['write'] {
  return format === 'json'
    ? { file: new Blob([stringifyScene(scene)], { type: 'application/json' }), warning: null }
    : { file: new Blob([spheresToCsv(scene)], { type: 'text/csv' }), warning: csvWarning(scene) };
}

/** The worker's side: steps the world by its own clock, whatever the page's frame rate. */
export class Runner {
  private readonly clock = new FixedStepClock();
  private readonly bench: Workbench;
  private readonly drafter = new Drafter();
  private readonly copier = new Copier();
  private readonly features: WorkerHooks[];
  private sentSamples: Sample[] = [];
  private paused = false;
  private watchedUntilMs = Number.NEGATIVE_INFINITY;
  private selected = new SelectionWatch();
  private framesInFlight = 0;
  private eventsInFlight = 0;
  private statusIsStale = false;
  /** Like `statusIsStale` after a script's edits, which come too often for a status each. */
  private statusIsOwed = false;
  private statusDueMs = 0;
  private stepMs = 0;

  constructor(
    features: WorkerFeature[],
    private readonly host: RunnerHost,
  ) {
    this.bench = new Workbench(() => host.now());
    const context: WorkerContext = {
      bench: this.bench,
      clock: this.clock,
      now: () => host.now(),
      post: (sent) => host.post(sent),
    };
    this.features = features.map((feature) => feature(context));
    for (const { game, observer } of this.features) {
      if (game) addGame(game);
      if (observer) this.bench.reporter.observers.push(observer);
    }
  }

  /** Handles a message between two steps. Call `tick` soon after. */
  receive(message: ToWorker): void {
    if (message.type !== 'call') this.guard(() => this.heed(message));
    else if (message.call.type === 'script') this.answerScript(message.ticket, message.call.requests);
    else this.answer(message.ticket, message.call);
  }

  /** Takes the steps that are due. Returns the milliseconds until the next tick, or null if none is needed. */
  tick(): number | null {
    this.guard(() => this.takeDueSteps());
    if (this.framesInFlight < MOST_FRAMES_IN_FLIGHT) this.sendFrame();
    this.sendEvents();
    this.statusIsStale ||= this.statusIsOwed && this.host.now() >= this.statusDueMs;
    if (!this.running || this.host.now() >= this.statusDueMs || this.hasLostSphere) this.sendStatus();
    let isBusy = false;
    this.guard(() => {
      for (const feature of this.features) if (feature.work?.()) isBusy = true;
    });
    if (this.running) return isBusy ? 0 : this.clock.waitMs;
    this.clock.stop();
    if (isBusy) return 0;
    return this.statusIsOwed ? Math.max(0, this.statusDueMs - this.host.now()) : null;
  }

  private get session(): Session {
    return this.bench.session;
  }

  private get running(): boolean {
    const isHeld =
      this.paused ||
      this.eventsInFlight > MOST_EVENTS_IN_FLIGHT ||
      this.features.some((feature) => feature.holdsTime?.());
    return !isHeld && this.host.now() < this.watchedUntilMs;
  }

  /** Whether a selected sphere has gone. The page must hear at once, before an edit to that sphere is refused. */
  private get hasLostSphere(): boolean {
    return this.selected.hasLostSphere(this.session.world);
  }

  private takeDueSteps(): void {
    if (!this.running) return;
    const startMs = this.host.now();
    this.clock.advanceTo(startMs);
    while (this.host.now() - startMs < TICK_BUDGET_MS && this.clock.takeStep()) this.advance('play');
    this.clock.advanceTo(this.host.now());
  }

  private advance(how: 'play' | 'step'): void {
    const startMs = this.host.now();
    this.session[how](this.clock.stepSeconds);
    this.stepMs = this.host.now() - startMs;
    this.statusIsStale = true;
  }

  private heed(notice: Notice): void {
    for (const feature of this.features) feature.hear?.(notice);
    this.statusIsStale ||= ['gesture', 'playback', 'select'].includes(notice.type);
    (this.notices[notice.type] as ((notice: Notice) => void) | undefined)?.(notice);
  }

  private readonly notices: { [Type in keyof Notices]?: (notice: Notices[Type]) => void } = {
    gesture: ({ gesture }) => this.bench.gesture(gesture, this.paused),
    playback: ({ paused, speed }) => {
      this.paused = paused;
      this.clock.speed = speed;
      this.bench.setPaused(paused);
    },
    listen: ({ topics }) => (this.bench.reporter.topics = topics),
    eventsHeard: ({ count }) => (this.eventsInFlight -= count),
    revise: ({ id, changes }) => this.bench.revise(id, changes),
    view: ({ id, view }) => this.bench.revise(id, { view }),
    select: ({ selection, serial }) => {
      this.selected = new SelectionWatch(selection, serial);
      this.sendStatus();
    },
    watching: ({ watching }) => {
      if (!this.running) this.clock.stop();
      this.watchedUntilMs = this.host.now() + (watching ? UNWATCHED_AFTER_MS : 0);
    },
    received: ({ spare }) => {
      this.framesInFlight--;
      this.session.frames.recycle(spare);
    },
  };

  private answerScript(ticket: number, requests: WorldRequest[]): void {
    const replies = requests.map((request): Reply => {
      try {
        return { value: serve(this.bench, request) };
      } catch (error) {
        return refusalOf(error);
      }
    });
    if (hasEdited(requests, replies)) {
      this.statusIsOwed = true;
      this.statusIsStale ||= this.hasLostSphere;
      this.sendFrame();
      this.sendEvents();
    }
    this.host.post({ type: 'answer', ticket, value: replies });
  }

  private answer(ticket: number, call: AppCall): void {
    const give = (value: Answer): void => this.host.post({ type: 'answer', ticket, value });
    const refuse = (error: unknown): void => this.host.post({ type: 'refusal', ticket, ...refusalOf(error) });
    try {
      const value = this.perform(call);
      this.statusIsStale = true;
      this.sendFrame();
      this.sendEvents();
      this.sendStatus();
      if (value instanceof Promise) value.then(give, refuse);
      else give(value);
    } catch (error) {
      refuse(error);
    }
  }

  private perform(call: AppCall): Answer | Promise<Answer> {
    for (const feature of this.features) feature.hear?.(call);
    const tables = [this.calls, ...this.features.map(({ calls }) => calls)];
    const handler = tables.map((calls) => calls?.[call.type]).find(Boolean);
    return (handler as (call: AppCall) => Answer)(call);
  }

  private readonly calls: CallHandlers = {
    load: ({ source }) => this.load(source),
    restore: ({ way, stroke }) =>
      (stroke === undefined ? this.bench.restore(way) : this.bench.takeBack(stroke)) ? this.present() : null,
    rebuild: (call) => this.restart(call),
    reset: (call) => this.restart(call) as Loaded,
    startFromHere: (call) => this.restart(call) as Loaded,
    edit: ({ commands, stroke, isReply }) => this.bench.apply(commands, stroke, isReply),
    retitle: (call) => this.bench.retitle(call),
    rename: ({ id, name }) => void this.bench.revise(id, { name }),
    step: () => void this.advance('step'),
    stepBack: () => void this.session.travel((present) => this.session.run.stepBack(present)),
    seek: ({ seconds, relative }) => {
      const time = check(finiteSchema, seconds, 'seconds') + (relative ? this.session.world.time : 0);
      this.session.travel((present) => this.session.run.seek(time, present));
    },
    runToCollision: () => void this.bench.runToCollision(this.clock.speed),
    skipToRest: () => void this.bench.skipToRest(this.clock.stepSeconds),
    snapshot: () => this.session.toScene(),
    draft: () => this.drafter.draft(this.bench.document, this.session.world),
    write: ({ reading, format }) => writeFile(this.session.toScene(reading), format),
    copy: ({ selection }) =>
      this.copier.toText(this.session.world, this.session.run.present.setup, selection),
    planCopies: ({ source }) => this.copier.plan(this.session.world, this.session.run.present.setup, source),
    link: ({ reading }) => encodeLink({ scene: this.session.toScene(reading) }),
  };

  private restart(call: Restart): Loaded | null {
    const warnings: string[] = [];
    if (!this.bench.restart(call, this.onStage, warnings)) return null;
    return this.presentAnew(warnings, { keepsIds: call.type === 'reset' });
  }

  private readonly onStage: OnStage = (stage) => this.host.post({ type: 'progress', stage });

  private load(source: DocumentSource): Loaded {
    const warnings: string[] = [];
    this.bench.open(openSource(source, this.bench.document, this.onStage, warnings));
    if ('draft' in source) this.bench.catchUp(source.draft.lateEdits ?? [], this.onStage);
    return this.presentAnew(warnings);
  }

  private presentAnew(warnings: string[], { keepsIds = false } = {}): Loaded {
    this.onStage('drawing');
    if (!keepsIds) this.selected = new SelectionWatch();
    return { ...this.present(), warnings };
  }

  /** A run that has just come waits until the page has drawn it. */
  private present(): DocumentInfo {
    this.watchedUntilMs = Number.NEGATIVE_INFINITY;
    this.clock.stop();
    this.clock.pace = 1;
    return this.bench.document.info;
  }

  private sendFrame(): void {
    if (!this.session.hasNewFrame) return;
    const packet = this.session.takeFrame();
    const rate = this.running ? this.clock.speed * this.clock.pace : 0;
    this.framesInFlight++;
    this.host.post({ type: 'frame', packet, rate }, [packet.motion.buffer as ArrayBuffer]);
    for (const feature of this.features) feature.afterFrame?.();
  }

  private sendEvents(): void {
    const events = this.bench.reporter.take();
    if (events.length === 0) return;
    const packed = packEvents(events);
    this.eventsInFlight += events.length;
    this.host.post({ type: 'events', packed }, [packed.hits.buffer as ArrayBuffer]);
  }

  private sendStatus(): void {
    if (!this.statusIsStale) return;
    this.statusIsStale = this.statusIsOwed = false;
    this.statusDueMs = this.host.now() + STATUS_INTERVAL_MS;
    const core = {
      ...this.session.describe(this.selected),
      buildingDrops: this.bench.buildingDrops,
      canUndo: this.bench.undoStack.can('undo'),
      canRedo: this.bench.undoStack.can('redo'),
      pace: this.clock.pace,
      stepMs: this.stepMs,
    };
    const status: Status = Object.assign(core, ...this.features.map((feature) => feature.status?.()));
    const samples = this.session.run.samplesSoFar(this.session.world);
    this.host.post({ type: 'status', status, samples: sampleChanges(this.sentSamples, samples) });
    this.sentSamples = samples;
  }

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.paused = true;
      this.host.post({ type: 'fault', message: refusalOf(error).message });
    }
  }
}
