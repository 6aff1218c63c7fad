import { MathUtils } from 'three';
import type { Pocketing } from '../../engine/types.ts';
import { type Frame, MOST_POCKETED } from '../../runtime/protocol/frame.ts';
import { reachOf } from '../../scene/parts.ts';
import type { SphereState, Table, Vector, Zone } from '../../scene/types.ts';
import { clamp, magnitude, minus, plus } from '../../scene/vector.ts';
import type { ZoneState } from '../../scene/zones.ts';
import { DRAW_ORDER, Quads, type Resources, setDefines, setUniforms } from '../gpu/resources.ts';
import type { DrawPass } from '../kind/kind-view.ts';
import { zoneRecord } from '../stage/holes.ts';
import { POSES } from './rolling.ts';
import { type Paint, SPHERE_DATA, type SphereData } from './sphere-data.ts';
import { SPHERE_FRAGMENT, SPHERE_VARYINGS } from './sphere-shaders.ts';

// How a sphere is seen to leave. The engine has removed it by then, so this is only drawn.

/** Real seconds at full speed. */
const FALL_SECONDS = 0.5;
/** In radii, how far a sphere falls before it is out of sight. */
const FALL_DEPTH = 7;
/** The share of the fall in which the sphere rolls clear of the edge. */
const ROLL_OFF = 0.3;

interface Fall {
  sphere: SphereState;
  /** Null at an open side. */
  pocket: Zone | null;
  /** From where the sphere left to where it falls out of sight, in metres. */
  travel: Vector;
  /** A sphere that is wider than its pocket shrinks to this. */
  fittedRadius: number;
}

/** The nearest point to this one at which a sphere clears the pocket's edge. */
function intoPocket(point: Vector, radius: number, pocket: Zone): Vector {
  const reach = reachOf(pocket);
  const offset = minus(point, pocket);
  const [roomX, roomY] = [reach.x - radius, reach.y - radius];
  if (pocket.radius !== undefined) return plus(pocket, offset, Math.min(roomX / magnitude(offset) || 0, 1));
  return plus(pocket, { x: clamp(offset.x, -roomX, roomX), y: clamp(offset.y, -roomY, roomY) });
}

/** The nearest point to this one at which the sphere clears the open side that it has left by. */
function offTable(point: Vector, sphere: SphereState, { width, height }: Table): Vector {
  const atEnd = Math.abs(sphere.x) - width / 2 > Math.abs(sphere.y) - height / 2;
  const [axis, edge] = atEnd ? (['x', width / 2] as const) : (['y', height / 2] as const);
  const side = Math.sign(sphere[axis]);
  return { ...point, [axis]: side * Math.max(side * point[axis], edge + 1.5 * sphere.radius) };
}

export function fallOf({ sphere, zone }: Pocketing, zones: readonly ZoneState[], table: Table): Fall {
  const pocket = zones.find(({ id }) => id === zone) ?? null;
  const reach = pocket ? reachOf(pocket) : null;
  const fittedRadius = reach ? Math.min(sphere.radius, 0.9 * reach.x, 0.9 * reach.y) : sphere.radius;
  // A fast sphere is slowed, so that it stays in view.
  const speed = Math.hypot(sphere.vx, sphere.vy);
  const seconds = Math.min(ROLL_OFF * FALL_SECONDS, (0.12 * Math.min(table.width, table.height)) / speed);
  const onward = { x: sphere.x + sphere.vx * seconds, y: sphere.y + sphere.vy * seconds };
  const end = pocket ? intoPocket(onward, fittedRadius, pocket) : offTable(onward, sphere, table);
  return { sphere, pocket, fittedRadius, travel: minus(end, sphere) };
}

/** The centre and the radius as drawn. `share` runs from 0, as the sphere leaves, to 1. */
export function placeInFall(fall: Fall, share: number): Vector & { z: number; radius: number } {
  const { sphere, pocket, travel, fittedRadius } = fall;
  // A pocket's far side stops the sphere sooner.
  const rolled = 1 - Math.exp(((pocket ? -2.5 : -1) * share) / ROLL_OFF);
  const radius = MathUtils.lerp(sphere.radius, fittedRadius, rolled);
  return { ...plus(sphere, travel, rolled), z: radius * (1 - FALL_DEPTH * share * share), radius };
}

const MOST_DROPS = 4 * MOST_POCKETED;
const RECORDS_PER_DROP = 3;
/** Slow motion slows a fall, down to this share of its speed. */
const SLOWEST = 0.1;
/** A long frame moves a fall on by no more than this, so that a slow machine still shows it. */
const LONGEST_STEP_MS = 120;
/** After a long frame, spheres that left more than this many simulation frames ago are not shown. */
const LONGEST_WAIT = 30;

const VERTEX = /* glsl */ `
  ${SPHERE_DATA}
  ${POSES}
  ${SPHERE_VARYINGS}
  uniform int firstPose;

  void main() {
    int first = ${RECORDS_PER_DROP} * quadIndex();
    vec4 place = record(records, first);
    // Speed, colour, finish, and the share of the fall.
    vec4 look = record(records, first + 1);
    hole = record(records, first + 2);
    fallen = look.w;
    vec3 center = toView(place.xyz);
    ball = vec4(center, place.w);
    paint = vec4(linearColor(colorAtSpeed(look, look.x)), look.z);
    turn = poseTurn(firstPose + quadIndex());
    #ifdef SPUN
      spin = vec3(0.0);
    #endif
    gl_Position = aroundBall(center, place.w + abs(pixelSize(center)));
  }
`;

interface Drop {
  fall: Fall;
  paint: Paint;
  /** How far the fall has got, from 0 to 1. */
  share: number;
  /** The number of the simulation frame that brought the drop. */
  frame: number;
}

/** The spheres that are falling into pockets, or off an open side. */
export class Drops extends Quads {
  /** In the order in which they are drawn. While there are any, the next frame will differ from the last. */
  list: Drop[] = [];
  private frame = 0;
  private pace = 1;
  /** Null while no sphere is falling. */
  private lastMs: number | null = null;

  constructor(resources: Resources) {
    const options = { defines: { FALLING: true }, depthWrite: true };
    super(resources, DRAW_ORDER.drops, { ...options, shaders: [VERTEX, SPHERE_FRAGMENT] });
    this.records.reserve(RECORDS_PER_DROP * MOST_DROPS);
  }

  /** Call it before the SphereData takes the frame, while that still has the colours of the spheres that left. */
  add({ time, continuous, pocketed, zones, settings, rate }: Frame, data: SphereData): void {
    const frame = ++this.frame;
    this.pace = rate > 0 ? clamp(rate, SLOWEST, 1) : 1;
    this.list = this.list.filter((drop) => drop.share > 0 || frame - drop.frame <= LONGEST_WAIT);
    for (const pocketing of pocketed) {
      // A jump ahead passes over the falls on its way.
      if (!continuous && time - pocketing.time > FALL_SECONDS) continue;
      const fall = fallOf(pocketing, zones, settings.table);
      this.list.push({ fall, paint: data.paintOf(pocketing.sphere), share: 0, frame });
    }
    this.list = this.list.slice(-MOST_DROPS);
  }

  /** The poses of falling spheres follow those of the spheres on the table. */
  update({ nowMs, budget }: DrawPass, data: SphereData): void {
    const elapsedMs = Math.min(nowMs - (this.lastMs ?? nowMs), LONGEST_STEP_MS);
    for (const drop of this.list) drop.share += (this.pace * elapsedMs) / 1000 / FALL_SECONDS;
    this.list = this.list.filter(({ share }) => share < 1);
    this.lastMs = this.list.length > 0 ? nowMs : null;
    this.list.forEach(({ fall, paint, share }, at) => {
      const { x, y, z, radius } = placeInFall(fall, share);
      const first = RECORDS_PER_DROP * at;
      this.records.set(first, x, y, z, radius);
      const { vx, vy, spin, spinX, spinY } = fall.sphere;
      const speed = data.uniforms.colorsSpin.value
        ? radius * Math.hypot(spin, spinX, spinY)
        : Math.hypot(vx, vy);
      this.records.set(first + 1, speed, paint.color, paint.finish, share);
      if (fall.pocket) this.records.set(first + 2, ...zoneRecord(fall.pocket));
      else this.records.set(first + 2, 0, 0, 0, 0);
    });
    setUniforms(this.layer.material, { firstPose: data.count });
    setDefines(this.layer.material, {
      RICH: budget.rich,
      SPUN: data.isSpun,
      HOLLOW: this.list.some(({ paint }) => paint.finish % 1 > 0),
    });
    this.setCount(this.list.length);
  }
}
