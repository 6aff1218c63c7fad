import { CaromError } from '../scene/error.ts';
import { checkCoverage, checkFit, coveredArea } from '../scene/fit.ts';
import { checkCount } from '../scene/kinds.ts';
import { check, finiteSchema, velocitySchema } from '../scene/schema.ts';
import { validateSettings } from '../scene/settings.ts';
import { validateSphere, validateSphereChanges } from '../scene/spheres.ts';
import type {
  CompleteScene,
  LinkChanges,
  LinkInput,
  LinkState,
  Scene,
  SettingsChanges,
  SphereChanges,
  SphereInput,
  SphereState,
  Vector,
  WallChanges,
  WallInput,
  WallState,
  ZoneChanges,
  ZoneInput,
  ZoneState,
} from '../scene/types.ts';
import { validateScene } from '../scene/validate.ts';
import {
  checkAskedId,
  checkFloats,
  checkIds,
  checkImpulse,
  checkOffset,
  checkRay,
  checkVelocities,
} from './arguments.ts';
import { movingClusterOf } from './clusters/clusters.ts';
import {
  addCheckedLink,
  addCheckedWall,
  addCheckedZone,
  burstChecked,
  checkedSlot,
  checkHeld,
  grabCheckedWall,
  recordOf,
  removeCheckedLink,
  setCheckedLink,
  setCheckedWall,
  setCheckedZone,
} from './edits/checked-parts.ts';
import { removeSpheres } from './edits/many-spheres.ts';
import { applyImpulse, setVelocities, setVelocity } from './edits/motion.ts';
import { noteEdit } from './edits/record.ts';
import { notesIn, type SceneNotes, sceneFromState, stateFromScene } from './edits/scene.ts';
import { addSphere, changeSphere } from './edits/spheres.ts';
import { applySettings } from './edits/table.ts';
import { dragWall, releaseWall, removeWall } from './edits/walls.ts';
import { putZone } from './edits/zones.ts';
import type { Hand } from './forces/hands.ts';
import { fillIds, fillMotion, fillRadii } from './readings/arrays.ts';
import { readLinks } from './readings/links.ts';
import { measure } from './readings/measure.ts';
import { readWallState, readZones } from './readings/parts.ts';
import { castRay } from './readings/raycast.ts';
import { readSphere, settingsOf, slotAt, stateOfSphere } from './readings/spheres.ts';
import { readTouching } from './readings/touching.ts';
import type { State } from './state.ts';
import { Stepper } from './stepper.ts';
import { Hold } from './store/hold.ts';
import { PackedCopy } from './store/packed-copy.ts';
import { isMovable, massOf, NONE, radiusOf, VX, X } from './store/store.ts';
import type {
  Collision,
  CollisionListener,
  FloatArray,
  IdArray,
  Measurement,
  Offset,
  PocketListener,
  RayHit,
  RayOptions,
  Touching,
  ZoneListener,
} from './types.ts';

/** The ways in for readout.ts; the package does not export them. */
export let stepperOf: (world: World) => Stepper;
export let outlineOf: (world: World) => State;
export let notesOf: (world: World) => Readonly<SceneNotes>;
export let setNotes: (world: World, notes: SceneNotes) => void;

/** Spheres on a table. The same scene and the same calls give the same bits on every run. */
export class World {
  /** A clone stays packed until it is used, so that one which is only kept and cloned again stays small. */
  #core: Stepper | PackedCopy<State>;
  #notes: SceneNotes;

  static {
    stepperOf = (world: World): Stepper => world.#stepper;
    outlineOf = (world: World): State => world.#outline;
    notesOf = (world: World): SceneNotes => world.#notes;
    setNotes = (world: World, notes: SceneNotes): void => {
      world.#notes = notes;
    };
  }

  /** Validates and copies the scene. Its spheres get ids 0, 1, 2… in order. */
  constructor(scene: Scene = {}) {
    const complete = validateScene(scene);
    this.#notes = notesIn(complete);
    this.#core = new Stepper(stateFromScene(complete));
  }

  /** Simulated seconds so far. */
  get time(): number {
    return this.#outline.clock.sceneTime;
  }

  get count(): number {
    return this.#outline.store.count;
  }

  /** Advances by exactly this long. */
  step(seconds: number): void {
    this.#stepper.step(seconds);
  }

  /** Stops just after the next hit and returns it, or returns null after `maxSeconds` without one. */
  stepToCollision(maxSeconds: number): Collision | null {
    return this.#stepper.stepToCollision(maxSeconds);
  }

  /**
   * Calls the listener with each hit, and returns a function that ends this. Hits arrive in order at the end
   * of their sub-step, so the listener may change the world, though not step it. None is of a sphere that a
   * listener has removed; one that has left the table since its hit is still named.
   */
  onCollision(listener: CollisionListener): () => void {
    return this.#stepper.hitListeners.add(listener);
  }

  /** The same for each sphere that leaves by a pocket or an open side. */
  onPocket(listener: PocketListener): () => void {
    return this.#stepper.pocketListeners.add(listener);
  }

  /**
   * The same each time that a free sphere's centre enters or leaves a counter, so that entries less exits are the
   * change in its `count`. What an edit does to that is told by the next step.
   */
  onZone(listener: ZoneListener): () => void {
    return this.#stepper.zoneNews.subscribe(listener);
  }

  /** Adds a sphere and returns its id. Ids are never reused. */
  add(sphere: SphereInput): number {
    const state = this.#state;
    const { table } = settingsOf(state);
    const valid = validateSphere(sphere, table, 'sphere');
    checkCount('spheres', this.count + 1);
    checkCoverage(state.edits.coveredArea + coveredArea(valid), table);
    const slot = addSphere(state, valid);
    return state.store.id[slot];
  }

  remove(id: number): void {
    removeSpheres(this.#state, [this.#slotOf(id)]);
  }

  /** Whether that sphere is on the table. */
  has(id: number): boolean {
    checkAskedId(id);
    return Number.isInteger(id) && this.#state.store.slotOf(id) !== NONE;
  }

  /** A copy of a sphere. */
  get(id: number): SphereState {
    return this.#read(this.#slotOf(id));
  }

  /** Copies of all spheres, in order of id. */
  spheres(): SphereState[] {
    return this.#state.store.slots().map((slot) => this.#read(slot));
  }

  /** The id of the sphere that covers the point, or null. */
  sphereAt(x: number, y: number): number | null {
    const slot = slotAt(this.#state, check(finiteSchema, x, 'x'), check(finiteSchema, y, 'y'));
    return slot === NONE ? null : this.#state.store.id[slot];
  }

  /** The spheres and shut walls that a sphere overlaps, or is within 2% of the smaller radius of. */
  touching(id: number): Touching {
    return readTouching(this.#state, this.#slotOf(id));
  }

  /**
   * The first sphere, shut wall or rail that a point, or a disc of `radius`, would meet if all else stood still; or
   * null. It passes over what `origin` is inside, and what it touches at the start but does not move into.
   */
  raycast(origin: Vector, direction: Vector, options: RayOptions = {}): RayHit | null {
    return castRay(this.#state, checkRay(origin, direction, options));
  }

  /** The ids, in order. Like the three below, it fills and returns `out` if given, and allocates nothing. */
  ids<Out extends IdArray = Int32Array>(out: Out = new Int32Array(this.count) as Out): Out {
    checkIds(out, this.count);
    fillIds(this.#state.store, out);
    return out;
  }

  /** x, y, x, y… in order of id. */
  positions<Out extends FloatArray = Float64Array>(out: Out = new Float64Array(2 * this.count) as Out): Out {
    checkFloats(out, this.count, 2);
    fillMotion(this.#state, X, 2, out);
    return out;
  }

  velocities<Out extends FloatArray = Float64Array>(out: Out = new Float64Array(2 * this.count) as Out): Out {
    checkFloats(out, this.count, 2);
    fillMotion(this.#state, VX, 2, out);
    return out;
  }

  radii<Out extends FloatArray = Float64Array>(out: Out = new Float64Array(this.count) as Out): Out {
    checkFloats(out, this.count, 1);
    fillRadii(this.#state.store, out);
    return out;
  }

  /**
   * The reverse of `velocities`. A cluster takes the rigid motion with the same momentum and angular
   * momentum.
   */
  setVelocities(velocities: ArrayLike<number>): void {
    checkVelocities(velocities, this.count);
    if (this.velocities().some((present, index) => present !== velocities[index]))
      setVelocities(this.#state, velocities);
  }

  /**
   * In N·s, at the sphere's centre, or off it by shares of the radius. On a member it acts on the cluster, and on a
   * peg it does nothing.
   */
  applyImpulse(id: number, impulse: Vector, offset: Partial<Offset> = {}): void {
    const state = this.#state;
    const slot = this.#slotOf(id);
    const ownMass = isMovable(state.store, slot) ? massOf(state.store, slot) : Infinity;
    const mass = movingClusterOf(state, slot)?.mass ?? ownMass;
    applyImpulse(state, slot, checkImpulse(impulse, mass), checkOffset(offset));
  }

  /** Changes any of a sphere's fields; `null` clears `color`, `cluster` or `label`. */
  set(id: number, changes: SphereChanges): void {
    const state = this.#state;
    const slot = this.#slotOf(id);
    const { table } = settingsOf(state);
    const before = readSphere(state, slot);
    const after = validateSphereChanges(before, changes, table, `spheres[${id}]`);
    if (coveredArea(after) > coveredArea(before)) {
      checkCoverage(state.edits.coveredArea + coveredArea(after) - coveredArea(before), table);
    }
    if (changes.cluster === null) state.clusters.waitingLabels.delete(slot);
    changeSphere(state, slot, before, after);
  }

  /** Frees a cluster's members, and sends them away from their centre of mass with so much more energy. */
  burst(id: number, joules: number): void {
    burstChecked(this.#state, this.#slotOf(id), joules);
  }

  /** Adds a wall and returns its id. Walls have ids of their own, as have zones and links. */
  addWall(wall: WallInput): number {
    return addCheckedWall(this.#state, wall);
  }

  setWall(id: number, changes: WallChanges): void {
    setCheckedWall(this.#state, id, changes);
  }

  removeWall(id: number): void {
    recordOf(this.#state.walls.byId, id, 'wall');
    removeWall(this.#state, id);
  }

  /** Copies of all walls, in order of id. */
  walls(): WallState[] {
    return Array.from(this.#state.walls.byId, ([id, record]) => readWallState(this.#state, id, record));
  }

  addZone(zone: ZoneInput): number {
    return addCheckedZone(this.#state, zone);
  }

  setZone(id: number, changes: ZoneChanges): void {
    setCheckedZone(this.#state, id, changes);
  }

  removeZone(id: number): void {
    recordOf(this.#state.zones.byId, id, 'zone');
    putZone(this.#state, id, null);
  }

  zones(): ZoneState[] {
    return readZones(this.#state);
  }

  /** Adds a rod, a string or a spring, and returns its id. A link goes when one of its spheres does. */
  addLink(link: LinkInput): number {
    return addCheckedLink(this.#state, link);
  }

  setLink(id: number, changes: LinkChanges): void {
    setCheckedLink(this.#state, id, changes);
  }

  removeLink(id: number): void {
    removeCheckedLink(this.#state, id);
  }

  links(): LinkState[] {
    return readLinks(this.#state);
  }

  /** Changes the table, the gravity, the rules or the thermostat. A shrinking table pushes everything inside. */
  configure(changes: SettingsChanges): void {
    const state = this.#state;
    const { store } = state;
    const before = settingsOf(state);
    const settings = validateSettings(before, changes);
    // Any edit wakes the heaps, which would change the run.
    if (JSON.stringify(settings) === JSON.stringify(before)) return;
    const { table } = settings;
    if (table.width < before.table.width || table.height < before.table.height) {
      checkCoverage(state.edits.coveredArea, table);
      for (const slot of store.slots()) {
        if (!store.fixed[slot]) checkFit(radiusOf(store, slot), table, `spheres[${store.id[slot]}]`);
      }
      for (const { id, zone } of state.zones.ofKind.source)
        checkFit(zone.sphere?.radius ?? 0, table, `zones[${id}].sphere`);
    }
    applySettings(state, settings);
  }

  /** Takes hold of a sphere where it is. It goes on colliding. */
  grab(id: number): void {
    const state = this.#state;
    const slot = this.#slotOf(id);
    const { x, y, fixed } = readSphere(state, slot);
    if (fixed) throw new CaromError(`sphere ${id} is fixed, and a peg cannot be grabbed; move it with set`);
    noteEdit(state);
    state.hands = [...state.hands.filter((hand) => hand.slot !== slot), { slot, x, y, hold: new Hold() }];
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

  /** Takes hold of a straight wall, which then slides along its normal. A fixed one locks again when let go. */
  grabWall(id: number): void {
    grabCheckedWall(this.#state, id);
  }

  /** Moves the hand, which pulls the wall's middle level with it, with a force in proportion to the mass. */
  dragWall(id: number, x: number, y: number): void {
    const to = { x: check(finiteSchema, x, 'x'), y: check(finiteSchema, y, 'y') };
    checkHeld(this.#state, id);
    dragWall(this.#state, id, to);
  }

  releaseWall(id: number): void {
    checkHeld(this.#state, id);
    releaseWall(this.#state, id);
  }

  measure(): Measurement {
    return measure(this.#state);
  }

  /** The present state, with every default filled in. */
  toScene(): CompleteScene {
    return sceneFromState(this.#state, this.#notes);
  }

  /** A world that carries on bit for bit like this one, hands included. Listeners stay behind. */
  clone(): World {
    const copy = new World();
    copy.#core = this.#core instanceof Stepper ? new PackedCopy(this.#core.state) : this.#core;
    copy.#notes = this.#notes;
    return copy;
  }

  get #stepper(): Stepper {
    if (this.#core instanceof PackedCopy) this.#core = new Stepper(this.#core.unpack());
    return this.#core;
  }

  get #state(): State {
    return this.#stepper.state;
  }

  /** For reading single numbers, which needs no unpacking. */
  get #outline(): State {
    return this.#core instanceof Stepper ? this.#core.state : this.#core.outline;
  }

  #read(slot: number): SphereState {
    return stateOfSphere(this.#state.store.id[slot], readSphere(this.#state, slot));
  }

  #slotOf(id: number): number {
    return checkedSlot(this.#state, id);
  }

  #handOf(id: number): Hand {
    const slot = this.#slotOf(id);
    const hand = this.#state.hands.find((held) => held.slot === slot);
    if (!hand) throw new CaromError(`sphere ${id} is not held; grab it first`);
    return hand;
  }
}
