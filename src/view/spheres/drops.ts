import { type Frame, MOST_POCKETED } from '../../runtime/protocol/frame.ts';
import { DRAW_ORDER, Quads, type Resources, setDefines, setUniforms } from '../gpu/resources.ts';
import { zoneRecord } from '../stage/holes.ts';
import { FALL_SECONDS, type Fall, fallOf, placeInFall } from './falls.ts';
import { POSES } from './rolling.ts';
import { type Paint, SPHERE_DATA, type SphereData } from './sphere-data.ts';
import { SPHERE_FRAGMENT, SPHERE_VARYINGS } from './sphere-shaders.ts';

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

  constructor(
    resources: Resources,
    private readonly data: SphereData,
  ) {
    const options = { defines: { FALLING: true }, depthWrite: true };
    super(resources, DRAW_ORDER.drops, { ...options, shaders: [VERTEX, SPHERE_FRAGMENT] });
    this.records.reserve(RECORDS_PER_DROP * MOST_DROPS);
  }

  /** Call it before the SphereData takes the frame, while that still has the colours of the spheres that left. */
  add({ time, continuous, pocketed, zones, settings, rate }: Frame): void {
    const frame = ++this.frame;
    this.pace = rate > 0 ? Math.min(Math.max(rate, SLOWEST), 1) : 1;
    this.list = this.list.filter((drop) => drop.share > 0 || frame - drop.frame <= LONGEST_WAIT);
    for (const pocketing of pocketed) {
      // A jump ahead passes over the falls on its way.
      if (!continuous && time - pocketing.time > FALL_SECONDS) continue;
      const fall = fallOf(pocketing, zones, settings.table);
      this.list.push({ fall, paint: this.data.paintOf(pocketing.sphere), share: 0, frame });
    }
    this.list = this.list.slice(-MOST_DROPS);
  }

  update(nowMs: number, rich: boolean): void {
    const elapsedMs = Math.min(nowMs - (this.lastMs ?? nowMs), LONGEST_STEP_MS);
    for (const drop of this.list) drop.share += (this.pace * elapsedMs) / 1000 / FALL_SECONDS;
    this.list = this.list.filter(({ share }) => share < 1);
    this.lastMs = this.list.length > 0 ? nowMs : null;
    this.list.forEach(({ fall, paint, share }, at) => {
      const { x, y, z, radius } = placeInFall(fall, share);
      const first = RECORDS_PER_DROP * at;
      this.records.set(first, x, y, z, radius);
      const speed = Math.hypot(fall.sphere.vx, fall.sphere.vy);
      this.records.set(first + 1, speed, paint.color, paint.finish, share);
      if (fall.pocket) this.records.set(first + 2, ...zoneRecord(fall.pocket));
      else this.records.set(first + 2, 0, 0, 0, 0);
    });
    setUniforms(this.layer.material, { firstPose: this.data.count });
    setDefines(this.layer.material, { RICH: rich });
    this.setCount(this.list.length);
  }
}
