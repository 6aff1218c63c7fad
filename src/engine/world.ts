import { CaromError, describeValue } from '../scene/error.ts';
import { check, durationSchema, finiteSchema, velocitySchema } from '../scene/schema.ts';
import { totalsOf } from '../scene/totals.ts';
import {
  type CompleteScene,
  SCENE_VERSION,
  type Scene,
  type SettingsChanges,
  type SphereChanges,
  type SphereInput,
  type SphereState,
  type Vector,
} from '../scene/types.ts';
import {
  checkCount,
  checkCoverage,
  checkFit,
  coveredArea,
  validateScene,
  validateSettings,
  validateSphere,
  validateSphereChanges,
} from '../scene/validate.ts';
import { deepCopy } from './deep-copy.ts';
import { addSphere, changeSphere, loadScene, removeSphere, setVelocity } from './edits.ts';
import { mapSpheres, measure, readSphere, settingsOf } from './reading.ts';
import { applySettings } from './settings.ts';
import { NONE, PATH_STRIDE, RADIUS } from './spheres.ts';
import { type Hand, State } from './state.ts';
import { advanceSubStep } from './sub-step.ts';
import type { Collision, CollisionListener, Measurement } from './types.ts';

/** The way in for readout.ts; the package does not export it. */
export let stateOf: (world: World) => State;

/** Spheres on a table. The same scene and the same calls give the same bits on every run. */
export class World {
  #state = new State();
  #time = 0;
  /** What a scene says that the physics has no use for. */
  #notes: Pick<Scene, 'name' | 'description' | 'view'>;
  #listeners: { listener: CollisionListener }[] = [];
  #isStepping = false;

  static {
    stateOf = (world: World): State => world.#state;
  }

  /** Validates and copies the scene. Its spheres get ids 0, 1, 2… in order. */
  constructor(scene: Scene = {}) {
    const complete = validateScene(scene);
    const { version, time, totals, table, gravity, rules, spheres, ...notes } = complete;
    this.#time = time;
    this.#notes = notes;
    loadScene(this.#state, complete);
    const { railMomentum, ...sums } = totals;
    Object.assign(this.#state.totals, sums, { railMomentumX: railMomentum.x, railMomentumY: railMomentum.y });
  }

  /** Simulated seconds so far. */
  get time(): number {
    return this.#time;
  }

  get count(): number {
    return this.#state.spheres.count;
  }

  /** Advances by exactly this long. */
  step(seconds: number): void {
    this.#advance(seconds, 'seconds', false);
  }

  /** Stops just after the next hit and returns it, or returns null after `maxSeconds` without one. */
  stepToCollision(maxSeconds: number): Collision | null {
    return this.#advance(maxSeconds, 'maxSeconds', true);
  }

  /** Adds a sphere and returns its id. Ids are never reused. */
  add(sphere: SphereInput): number {
    const state = this.#state;
    const { table } = settingsOf(state);
    const valid = validateSphere(sphere, table, 'sphere');
    checkCount(this.count + 1);
    checkCoverage(state.coveredArea + coveredArea(valid), table);
    const slot = addSphere(state, valid);
    return state.spheres.id[slot];
  }

  remove(id: number): void {
    removeSphere(this.#state, this.#slotOf(id));
  }

  /** A copy of a sphere. */
  get(id: number): SphereState {
    return this.#read(this.#slotOf(id));
  }

  /** Copies of all spheres, in order of id. */
  spheres(): SphereState[] {
    return mapSpheres(this.#state, (slot) => this.#read(slot));
  }

  /** Changes any of a sphere's fields; `null` clears `color` or `cluster`. */
  set(id: number, changes: SphereChanges): void {
    const state = this.#state;
    const slot = this.#slotOf(id);
    const { table } = settingsOf(state);
    const before = readSphere(state, slot);
    const after = validateSphereChanges(before, changes, table, `spheres[${id}]`);
    if (coveredArea(after) > coveredArea(before)) {
      checkCoverage(state.coveredArea + coveredArea(after) - coveredArea(before), table);
    }
    if (changes.cluster === null) state.waitingLabels.delete(slot);
    changeSphere(state, slot, before, after);
  }

  /** Changes any of the table, the gravity and the rules. A shrinking table pushes spheres inside. */
  configure(changes: SettingsChanges): void {
    const state = this.#state;
    const { spheres } = state;
    const settings = validateSettings(settingsOf(state), changes);
    const { table } = settings;
    if (table.width < 2 * state.halfWidth || table.height < 2 * state.halfHeight) {
      checkCoverage(state.coveredArea, table);
      for (let slot = 0; slot < spheres.size; slot++) {
        if (!spheres.fixed[slot])
          checkFit(spheres.path[slot * PATH_STRIDE + RADIUS], table, `spheres[${spheres.id[slot]}]`);
      }
    }
    applySettings(state, settings);
  }

  /** Takes hold of a sphere where it is. It goes on colliding. */
  grab(id: number): void {
    const state = this.#state;
    const slot = this.#slotOf(id);
    const { x, y, fixed } = readSphere(state, slot);
    if (fixed) throw new CaromError(`sphere ${id} is fixed, and a peg cannot be grabbed; move it with set`);
    state.hands = [...state.hands.filter((hand) => hand.slot !== slot), { slot, x, y }];
  }

  /** Moves the hand that holds a sphere. It pulls with a limited force, in proportion to the mass. */
  drag(id: number, x: number, y: number): void {
    Object.assign(this.#handOf(id), { x: check(finiteSchema, x, 'x'), y: check(finiteSchema, y, 'y') });
  }

  /** Lets go of a sphere, with this velocity or else the one that it has. */
  release(id: number, velocity?: Vector): void {
    const state = this.#state;
    const hand = this.#handOf(id);
    const thrown = velocity === undefined ? undefined : check(velocitySchema, velocity, 'velocity');
    state.hands = state.hands.filter((other) => other !== hand);
    if (thrown) setVelocity(state, hand.slot, thrown.x, thrown.y);
  }

  measure(): Measurement {
    return measure(this.#state);
  }

  /**
   * Calls the listener with each hit, and returns a function that ends this. Hits arrive in order at the
   * end of their sub-step, so the listener may change the world, though not step it.
   */
  onCollision(listener: CollisionListener): () => void {
    if (typeof listener !== 'function') {
      throw new CaromError(`listener must be a function, got ${describeValue(listener)}`);
    }
    const subscription = { listener };
    this.#listeners = [...this.#listeners, subscription];
    return (): void => {
      this.#listeners = this.#listeners.filter((other) => other !== subscription);
    };
  }

  /** The present state, with every default filled in. */
  toScene(): CompleteScene {
    const state = this.#state;
    const { view, ...text } = this.#notes;
    return {
      version: SCENE_VERSION,
      ...text,
      time: this.#time,
      totals: totalsOf(this.measure()),
      ...settingsOf(state),
      ...(view && { view: structuredClone(view) }),
      spheres: mapSpheres(state, (slot) => readSphere(state, slot)),
    };
  }

  /** A world that carries on bit for bit like this one, hands included. Listeners stay behind. */
  clone(): World {
    const copy = new World();
    copy.#state = deepCopy(this.#state);
    copy.#time = this.#time;
    copy.#notes = this.#notes;
    return copy;
  }

  #advance(seconds: number, name: string, untilCollision: boolean): Collision | null {
    // The schema is asked only for its message, since a step must not allocate.
    if (!(Number.isFinite(seconds) && seconds >= 0)) check(durationSchema, seconds, name);
    if (this.#isStepping)
      throw new CaromError('a collision listener cannot step the world that it listens to');
    const state = this.#state;
    const end = this.#time + seconds;
    if (end === Infinity) throw new CaromError(`${name} must leave the time finite, got ${seconds}`);
    let collision: Collision | null = null;
    state.clockOffset = this.#time - state.now;
    state.remaining = seconds;
    while (state.remaining > 0 && collision === null) {
      state.recording = untilCollision || this.#listeners.length > 0;
      if (advanceSubStep(state, untilCollision)) collision = state.recorded[0];
      if (collision === null) this.#time = end - state.remaining;
      else this.#time = collision.time;
      if (state.recorded.length > 0) this.#announce();
    }
    return collision;
  }

  #announce(): void {
    const collisions = this.#state.recorded;
    this.#state.recorded = [];
    this.#isStepping = true;
    try {
      for (const collision of collisions) for (const { listener } of this.#listeners) listener(collision);
    } finally {
      this.#isStepping = false;
    }
  }

  #read(slot: number): SphereState {
    const sphere = readSphere(this.#state, slot);
    return { id: this.#state.spheres.id[slot], ...sphere, inverseMass: sphere.fixed ? 0 : 1 / sphere.mass };
  }

  #slotOf(id: number): number {
    const slot = Number.isInteger(id) ? this.#state.spheres.slotOf(id) : NONE;
    if (slot === NONE)
      throw new CaromError(`id must be that of a sphere on the table, got ${describeValue(id)}`);
    return slot;
  }

  #handOf(id: number): Hand {
    const slot = this.#slotOf(id);
    const hand = this.#state.hands.find((held) => held.slot === slot);
    if (!hand) throw new CaromError(`sphere ${id} is not held; grab it first`);
    return hand;
  }
}
