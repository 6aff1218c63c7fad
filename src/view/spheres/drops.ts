import { type Frame, MOST_POCKETED } from '../../runtime/protocol/frame.ts';
import { LENS, PRIMITIVES } from '../gpu/glsl.ts';
import { Quads } from '../gpu/quads.ts';
import { DRAW_ORDER, type Resources, setDefines, type Uniforms } from '../gpu/resources.ts';
import { zoneRecord } from '../stage/holes.ts';
import { FALL_SECONDS, type Fall, fallOf, placeInFall } from './falls.ts';
import { POSES } from './rolling.ts';
import { type Paint, SPHERE_COLOR, SPHERE_DATA, type SphereData } from './sphere-data.ts';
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
  ${LENS}
  ${PRIMITIVES}
  ${SPHERE_DATA}
  ${SPHERE_COLOR}
  ${POSES}
  ${SPHERE_VARYINGS}
  uniform sampler2D records;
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
  private drops: Drop[] = [];
  private frame = 0;
  private pace = 1;
  /** Null while no sphere is falling. */
  private lastMs: number | null = null;

  /** `sphereUniforms` are those of the SphereData and the Rolling. */
  constructor(
    resources: Resources,
    private readonly data: SphereData,
    sphereUniforms: Uniforms,
  ) {
    const uniforms = { ...sphereUniforms, firstPose: { value: 0 } };
    const shaders = { vertexShader: VERTEX, fragmentShader: SPHERE_FRAGMENT, defines: { FALLING: true } };
    super(resources, DRAW_ORDER.drops, { ...shaders, uniforms });
    this.records.reserve(RECORDS_PER_DROP * MOST_DROPS);
  }

  /** Whether the next frame will differ from the last. */
  get active(): boolean {
    return this.drops.length > 0;
  }

  /** The falling spheres' ids, in the order in which they are drawn. */
  get ids(): number[] {
    return this.drops.map(({ fall }) => fall.sphere.id);
  }

  /** Call it before the SphereData takes the frame, while that still has the colours of the spheres that left. */
  add({ time, continuous, pocketed, zones, settings, rate }: Frame): void {
    const frame = ++this.frame;
    this.pace = rate > 0 ? Math.min(Math.max(rate, SLOWEST), 1) : 1;
    this.drops = this.drops.filter((drop) => drop.share > 0 || frame - drop.frame <= LONGEST_WAIT);
    for (const pocketing of pocketed) {
      // A jump ahead passes over the falls on its way.
      if (!continuous && time - pocketing.time > FALL_SECONDS) continue;
      const fall = fallOf(pocketing, zones, settings.table);
      this.drops.push({ fall, paint: this.data.paintOf(pocketing.sphere), share: 0, frame });
    }
    this.drops = this.drops.slice(-MOST_DROPS);
  }

  clear(): void {
    this.drops = [];
  }

  update(nowMs: number, rich: boolean): void {
    const elapsedMs = Math.min(nowMs - (this.lastMs ?? nowMs), LONGEST_STEP_MS);
    for (const drop of this.drops) drop.share += (this.pace * elapsedMs) / 1000 / FALL_SECONDS;
    this.drops = this.drops.filter(({ share }) => share < 1);
    this.lastMs = this.active ? nowMs : null;
    this.drops.forEach(({ fall, paint, share }, at) => {
      const { x, y, z, radius } = placeInFall(fall, share);
      const first = RECORDS_PER_DROP * at;
      this.records.set(first, x, y, z, radius);
      this.records.set(
        first + 1,
        Math.hypot(fall.sphere.vx, fall.sphere.vy),
        paint.color,
        paint.finish,
        share,
      );
      if (fall.pocket) this.records.set(first + 2, ...zoneRecord(fall.pocket));
      else this.records.set(first + 2, 0, 0, 0, 0);
    });
    this.layer.material.uniforms.firstPose.value = this.data.count;
    setDefines(this.layer.material, { RICH: rich });
    this.setCount(this.drops.length);
  }
}
