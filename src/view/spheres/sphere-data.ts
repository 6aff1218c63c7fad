import { type ClusterBonds, MOTION_STRIDE, SPIN_STRIDE, type SphereTraits } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { BODIES } from '../../scene/materials.ts';
import { MODES, type SphereState } from '../../scene/types.ts';
import type { Coloring } from '../../scene/view.ts';
import { DataTable, RECORD_SIZE } from '../gpu/data-table.ts';
import { areAlike, indexIn, originsOf } from '../gpu/lists.ts';
import type { Look } from '../theme/look.ts';
import { hexOf, MODE_COLORS, RAMP, RAMP_GLSL } from '../theme/palette.ts';
import { colorsOf, massRange, type Range } from './sphere-colors.ts';

/** A sphere's finish is its index in MODES, or this. */
export const PEG_FINISH = MODES.length;
/** The finish of a sphere that a look marks is this plus the marking's number. */
export const LOOK_FINISH = PEG_FINISH + 1;
/** How a sphere is built. Its finish carries this number as eighths. */
export const [SOLID, SHELL, RING] = [0, 1, 2];
const BODY_SHARE = 1 / 8;

/** The body whose inertia is nearest. */
function bodyOf(inertia: number): number {
  if (inertia > (BODIES.Shell.inertia + BODIES.Ring.inertia) / 2) return RING;
  return inertia > (BODIES.Solid.inertia + BODIES.Shell.inertia) / 2 ? SHELL : SOLID;
}

const [RADIUS_FIELD, COLOR_FIELD, FINISH_FIELD, PARTNER_FIELD] = [0, 1, 2, 3];

/** Reads a SphereData in a shader. */
export const SPHERE_DATA = /* glsl */ `
  uniform sampler2D motionBefore;
  uniform sampler2D motionAfter;
  // Radius, colour as 0xrrggbb, finish, and the index of a sphere that it is stuck to or -1.
  uniform sampler2D sphereTraits;
  uniform float blend;

  vec2 spherePosition(int index) {
    vec2 after = record(motionAfter, index).xy;
    return after + (record(motionBefore, index).xy - after) * (1.0 - blend);
  }

  // The velocity is that of the nearer frame: a blend across a hit would be a velocity that the sphere never had.
  vec2 sphereVelocity(int index) {
    return blend < 0.5 ? record(motionBefore, index).zw : record(motionAfter, index).zw;
  }

  // SPIN_STRIDE numbers for each sphere, which run on from record to record.
  uniform sampler2D sphereSpins;
  // 1 on a cloth with hold, and otherwise 0: only then does spin about the level axes count.
  uniform float levelSpin;

  float spinNumber(int at) { return record(sphereSpins, at >> 2)[at & 3]; }

  // The angular velocity in rad/s, in a scene that has spin.
  vec3 sphereSpin(int index) {
    int first = ${SPIN_STRIDE} * index;
    return vec3(levelSpin * spinNumber(first), levelSpin * spinNumber(first + 1), spinNumber(first + 2));
  }

  // The centre, whose height is the radius.
  vec3 sphereCenter(int index) { return vec3(spherePosition(index), record(sphereTraits, index).x); }

  ${RAMP_GLSL}
  // The speed at the top of the ramp, or 0 unless colour shows speed or spin.
  uniform float topSpeed;
  // Whether that speed is of the rim about the centre.
  uniform bool colorsSpin;

  // In sRGB.
  vec3 colorAtSpeed(vec4 traits, float speed) {
    return topSpeed > 0.0 && int(traits.z) != ${PEG_FINISH} ? ramp(speed / topSpeed) : unpackColor(traits.y);
  }

  vec3 sphereColor(int index, vec4 traits) {
    float speed = topSpeed > 0.0 && !colorsSpin ? length(sphereVelocity(index)) : 0.0;
    #ifdef SPUN
      if (colorsSpin) speed = traits.x * length(sphereSpin(index));
    #endif
    return colorAtSpeed(traits, speed);
  }
`;

/** Reads a finish in a shader. As a varying, it may arrive a little too low. */
export const BODY_IN_FINISH = /* glsl */ `
  int bodyIn(float finish) { return int(fract(finish + ${BODY_SHARE / 2}) / ${BODY_SHARE}); }
`;

export interface Paint {
  /** 0xrrggbb. */
  color: number;
  finish: number;
}

export type DrawnSphere = Record<'id' | 'index' | 'x' | 'y' | 'vx' | 'vy' | 'radius' | 'mass', number>;

interface IndexRange {
  first: number;
  count: number;
}

/** The spheres of the last two frames, kept where both shaders and picking can read them. */
export class SphereData {
  count = 0;
  ids: Int32Array = new Int32Array(0);
  radius: Float32Array = new Float32Array(0);
  mass: Float32Array = new Float32Array(0);
  /** 1 for a peg. */
  fixed: Uint8Array = new Uint8Array(0);
  /** The labels by id, for the few spheres that have one. */
  labels: ReadonlyMap<number, string> = new Map();
  /** The part of the list that holds all the pegs, and the one that holds all the others. */
  pegs: IndexRange = { first: 0, count: 0 };
  free: IndexRange = this.pegs;
  smallestRadius = 0;
  largestRadius = 0;
  /** The ends of the colour ramp, while colour shows mass. */
  massRamp: Range | null = null;
  /** From 0 at the frame before to 1 at the last one. */
  blend = 1;
  /** Whether the two frames differ and are blended. */
  moving = false;
  /** Whether the scene has friction or spin, so that the spheres are drawn with their true turning. */
  isSpun = false;
  hasHollow = false;
  /** The simulated seconds of the two frames. */
  private times = { before: 0, after: 0 };
  private readonly spins: DataTable;
  private before: DataTable;
  private after: DataTable;
  private renumbered = new Float32Array(0);
  private readonly traitTable: DataTable;
  private traits?: SphereTraits;
  private clusters?: ClusterBonds;
  private coloring: Coloring = 'mode';
  private ramp: readonly string[] = RAMP;
  private look: Look | null = null;
  readonly uniforms;

  constructor(createTable: () => DataTable = () => new DataTable()) {
    this.before = createTable();
    this.after = createTable();
    this.traitTable = createTable();
    this.spins = createTable();
    this.uniforms = {
      motionBefore: { value: this.after.uniform.value },
      motionAfter: { value: this.after.uniform.value },
      sphereTraits: this.traitTable.uniform,
      sphereSpins: this.spins.uniform,
      levelSpin: { value: 0 },
      colorsSpin: { value: false },
      blend: { value: 1 },
      topSpeed: { value: 0 },
    };
  }

  /** Takes the next frame, and says whether the spheres now look different from how they did. */
  accept(frame: Frame): boolean {
    const { count, traits, clusters } = frame;
    const edited = traits !== this.traits || clusters !== this.clusters;
    const sameSpheres = count === this.count && areAlike(traits.ids, this.ids);
    const motion = frame.motion.subarray(0, count * MOTION_STRIDE);
    const turned = this.acceptSpins(frame);
    const moved = turned || !sameSpheres || !areAlike(motion, this.after.numbers.subarray(0, motion.length));
    const wasMidway = this.moving && this.blend < 1;
    this.count = count;
    this.times = { before: this.times.after, after: frame.time };
    this.moving = moved && frame.continuous;
    if (moved) {
      [this.before, this.after] = [this.after, this.before];
      this.after.copy(motion);
    }
    if (this.moving && !sameSpheres) this.renumberBefore(traits.ids);
    this.uniforms.motionAfter.value = this.after.uniform.value;
    this.uniforms.motionBefore.value = (this.moving ? this.before : this.after).uniform.value;
    if (!this.moving) this.setBlend(1);
    if (edited) this.writeTraits(traits, clusters);
    return moved || edited || wasMidway;
  }

  /** Says whether that moved any sphere. */
  setBlend(blend: number): boolean {
    const share = this.moving && blend < 1 ? Math.max(blend, 0) : 1;
    const changed = share !== this.blend;
    this.blend = share;
    this.uniforms.blend.value = share;
    return changed;
  }

  /** The simulated seconds at which the spheres are drawn. */
  get time(): number {
    const { before, after } = this.times;
    return after + (before - after) * (1 - this.blend);
  }

  x(index: number): number {
    return this.blended(index * MOTION_STRIDE);
  }

  y(index: number): number {
    return this.blended(index * MOTION_STRIDE + 1);
  }

  /** The velocity is that of the last frame. */
  vx(index: number): number {
    return this.after.numbers[index * MOTION_STRIDE + 2];
  }

  vy(index: number): number {
    return this.after.numbers[index * MOTION_STRIDE + 3];
  }

  /** The m/s at which a sphere's rim goes round its centre. */
  rimSpeed(index: number): number {
    if (!this.isSpun) return 0;
    const { numbers } = this.spins;
    const at = index * SPIN_STRIDE;
    const level = this.uniforms.levelSpin.value * (numbers[at] ** 2 + numbers[at + 1] ** 2);
    return this.radius[index] * Math.sqrt(level + numbers[at + 2] ** 2);
  }

  /** Where the last frame has a sphere, whatever the blend. */
  latest(index: number, axis: 0 | 1): number {
    return this.after.numbers[index * MOTION_STRIDE + axis];
  }

  /** Whether colour stands for a number or a cluster. */
  get showsData(): boolean {
    return this.coloring !== 'mode';
  }

  setColoring(coloring: Coloring, ramp: readonly string[]): void {
    if (coloring === this.coloring && ramp === this.ramp) return;
    this.coloring = coloring;
    this.ramp = ramp;
    this.uniforms.colorsSpin.value = coloring === 'spin';
    this.writePaint();
  }

  setLook(look: Look | null): void {
    this.look = look;
    this.writePaint();
  }

  /** A sphere as drawn; null if the index is −1. */
  at(index: number): DrawnSphere | null {
    if (index < 0) return null;
    const [x, y, vx, vy] = [this.x(index), this.y(index), this.vx(index), this.vy(index)];
    return { id: this.ids[index], index, x, y, vx, vy, radius: this.radius[index], mass: this.mass[index] };
  }

  /** −1 when there is no such sphere. */
  indexOf(id: number): number {
    return indexIn(this.ids, id);
  }

  /** A sphere's colour as 0xrrggbb, unless colour shows speed or spin. */
  color(index: number): number {
    return this.traitTable.numbers[index * RECORD_SIZE + COLOR_FIELD];
  }

  /** How a free sphere is drawn, or would be if it had been on the table for a frame. */
  paintOf({ id, mode, label, inertia, color = MODE_COLORS[mode] }: SphereState): Paint {
    const index = this.indexOf(id);
    const marking = this.markingOf(label);
    return {
      color: index < 0 ? hexOf(color) : this.color(index),
      finish: (marking === null ? MODES.indexOf(mode) : LOOK_FINISH + marking) + BODY_SHARE * bodyOf(inertia),
    };
  }

  /** The look's marking for a sphere with this label; null if it has none. */
  markingOf(label: string | undefined): number | null {
    return this.look?.markingOf?.(label) ?? null;
  }

  /** Says whether any sphere has turned since the last frame, or has another spin. */
  private acceptSpins({ spins, time, settings }: Frame): boolean {
    const { levelSpin } = this.uniforms;
    const [wasSpun, hadHold] = [this.isSpun, levelSpin.value];
    this.isSpun = spins !== null;
    levelSpin.value = Number(settings.table.slidingFriction > 0);
    if (!spins) return wasSpun;
    const isSame = areAlike(spins, this.spins.numbers.subarray(0, spins.length));
    if (!isSame) this.spins.copy(spins);
    return (
      !isSame || !wasSpun || hadHold !== levelSpin.value || (time !== this.times.after && spins.some(Boolean))
    );
  }

  /** Spheres have come or gone: each one's past moves to its new index, and a new one's is its present. */
  private renumberBefore(ids: Int32Array): void {
    const origins = originsOf(ids, this.ids);
    const length = ids.length * MOTION_STRIDE;
    if (this.renumbered.length < length) this.renumbered = new Float32Array(2 * length);
    for (let index = 0; index < ids.length; index++) {
      const { numbers } = origins[index] < 0 ? this.after : this.before;
      const from = (origins[index] < 0 ? index : origins[index]) * MOTION_STRIDE;
      for (let field = 0; field < MOTION_STRIDE; field++) {
        this.renumbered[index * MOTION_STRIDE + field] = numbers[from + field];
      }
    }
    this.before.copy(this.renumbered.subarray(0, length));
  }

  private blended(at: number): number {
    const after = this.after.numbers[at];
    return this.blend === 1 ? after : after + (this.before.numbers[at] - after) * (1 - this.blend);
  }

  private writePaint(traits = this.traits, clusters = this.clusters): void {
    if (!traits || !clusters) return;
    this.massRamp = this.coloring === 'mass' ? massRange(traits) : null;
    const colorOf = colorsOf(this.coloring, traits, clusters, this.ramp);
    const hasMarkings = this.look !== null && traits.labels.size > 0;
    const hasInertia = traits.inertia.length > 0;
    this.hasHollow = false;
    for (let index = 0; index < this.count; index++) {
      let finish = traits.fixed[index] ? PEG_FINISH : traits.mode[index];
      let color = colorOf(index);
      const isMarkable = hasMarkings && !traits.fixed[index];
      const marking = isMarkable ? this.markingOf(traits.labels.get(traits.ids[index])) : null;
      if (marking !== null) {
        finish = LOOK_FINISH + marking;
        const lookColor = this.look?.colors?.[marking];
        if (lookColor && !this.showsData && traits.color[index] < 0) color = hexOf(lookColor);
      }
      const body = hasInertia && !traits.fixed[index] ? bodyOf(traits.inertia[index]) : SOLID;
      this.hasHollow ||= body !== SOLID;
      this.traitTable.setField(index, FINISH_FIELD, finish + BODY_SHARE * body);
      this.traitTable.setField(index, COLOR_FIELD, color);
    }
  }

  private writeTraits(traits: SphereTraits, clusters: ClusterBonds): void {
    const { count, traitTable } = this;
    const partners = new Int32Array(count).fill(-1);
    for (let end = 0; end < clusters.bonds.length; end++) {
      partners[clusters.bonds[end]] = clusters.bonds[end ^ 1];
    }
    traitTable.reserve(count);
    for (let index = 0; index < count; index++) traitTable.setField(index, PARTNER_FIELD, partners[index]);
    this.clusters = clusters;
    if (traits !== this.traits || this.coloring === 'cluster') this.writePaint(traits, clusters);
    if (traits === this.traits) return;

    this.traits = traits;
    this.ids = traits.ids;
    this.radius = traits.radius;
    this.mass = traits.mass;
    this.fixed = traits.fixed;
    this.labels = traits.labels;
    this.pegs = rangeOf(traits.fixed, 1);
    this.free = rangeOf(traits.fixed, 0);
    this.smallestRadius = count > 0 ? Number.POSITIVE_INFINITY : 0;
    this.largestRadius = 0;
    for (let index = 0; index < count; index++) {
      const radius = traits.radius[index];
      traitTable.setField(index, RADIUS_FIELD, radius);
      this.smallestRadius = Math.min(this.smallestRadius, radius);
      this.largestRadius = Math.max(this.largestRadius, radius);
    }
  }
}

function rangeOf(list: Uint8Array, value: number): IndexRange {
  const first = Math.max(list.indexOf(value), 0);
  return { first, count: list.lastIndexOf(value) + 1 - first };
}
