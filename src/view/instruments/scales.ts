import type { Frame } from '../../runtime/protocol/frame.ts';
import { sumOver } from '../../scene/vector.ts';
import type { Instruments, ScaleBasis } from '../../scene/view.ts';
import { colorsMotion } from '../../scene/view.ts';
import type { SphereData } from '../spheres/sphere-data.ts';

/** A scale holds until what it measures is this many times off, so that it seldom changes under the eye. */
const LEEWAY = 2.5;
/** The colours follow a cooling scene down to this share of its opening speed. */
const COLDEST = 1 / 100;

/** The nearest of 1, 2 and 5 times a power of ten. */
export function roundNumber(value: number): number {
  const power = Math.floor(Math.log10(value));
  const digits = value / 10 ** power;
  const nearest = digits < Math.SQRT2 ? 1 : digits < Math.sqrt(10) ? 2 : digits < Math.sqrt(50) ? 5 : 10;
  return Number(`${nearest}e${power}`);
}

/** The root-mean-square speed of the spheres that move, each at its centre or its rim; 0 if none does. */
function movingSpeed(spheres: SphereData): number {
  let sum = 0;
  let moving = 0;
  for (let index = 0; index < spheres.count; index++) {
    const squared = Math.max(spheres.vx(index) ** 2 + spheres.vy(index) ** 2, spheres.rimSpeed(index) ** 2);
    sum += squared;
    if (squared > 0) moving++;
  }
  return moving > 0 ? Math.sqrt(sum / moving) : 0;
}

/** What suits a scene as it now is, of whatever size and speed. */
export function basisFor(spheres: SphereData, frame: Pick<Frame, 'settings' | 'zones'>): ScaleBasis {
  const { table, gravity } = frame.settings;
  let [free, radii, squaredMasses] = [0, 0, 0];
  for (let index = 0; index < spheres.count; index++) {
    if (spheres.fixed[index]) continue;
    free++;
    radii += spheres.radius[index];
    squaredMasses += spheres.mass[index] ** 2;
  }
  const count = Math.max(free, 1);
  // A table that starts empty soon holds what its sources add in a second.
  const coming = sumOver(frame.zones, ({ rate = 0, limit = 0 }) => Math.min(rate, limit));
  const spacing = Math.sqrt((table.width * table.height) / Math.max(count, coming));
  const diagonal = Math.hypot(table.width, table.height);
  // A tilt will bring speed, and a table at rest is likely to get a throw.
  const fromTilt = 0.3 * Math.sqrt(Math.hypot(gravity.x, gravity.y) * diagonal);
  const speed = Math.max(movingSpeed(spheres), fromTilt) || diagonal / 8;
  return {
    arrow: Math.max(Math.min(0.6 * spacing, diagonal / 7), (3 * radii) / count),
    trail: Math.min(2.5 * spacing, diagonal),
    loneTrail: diagonal,
    mass: Math.sqrt(squaredMasses / count) || 1,
    openingSpeed: speed,
    speed,
  };
}

/** Round scales for arrows, trails and colours. Each is null, or 0, while its instrument is off. */
export interface Scales {
  /** The m/s, and the kg·m/s, that a metre of arrow stands for. */
  velocityPerMetre: number | null;
  momentumPerMetre: number | null;
  /** The m/s of a sphere's rim that half a turn of its arrow stands for. */
  spinPerHalfTurn: number | null;
  trailSeconds: number | null;
  /** In m/s: the top of the colour ramp. */
  topSpeed: number;
}

export function readingsOf(basis: ScaleBasis | null, shown: Instruments): Scales {
  if (!basis)
    return {
      velocityPerMetre: null,
      momentumPerMetre: null,
      spinPerHalfTurn: null,
      trailSeconds: null,
      topSpeed: 0,
    };
  const { speed, openingSpeed, arrow, mass } = basis;
  // Arrows never grow to make up for a scene that slows: their shrinking is what there is to see.
  const perMetre = (factor: number): number =>
    roundNumber((factor * Math.max(speed, openingSpeed)) / arrow) / shown.arrowLength;
  // A trail that is alone has the whole table to itself.
  const trail = shown.trailHeaviest ? basis.loneTrail : basis.trail;
  return {
    velocityPerMetre: shown.velocityArrows ? perMetre(1) : null,
    momentumPerMetre: shown.momentumArrows ? perMetre(mass) : null,
    spinPerHalfTurn: shown.spinArrows ? roundNumber(Math.max(speed, openingSpeed)) / shown.arrowLength : null,
    trailSeconds: (shown.trails && roundNumber(trail / openingSpeed) * shown.trailLength) || null,
    topSpeed: colorsMotion(shown) ? roundNumber(1.8 * speed) : 0,
  };
}

/** The basis for a scene that may have become much faster or slower. */
export function caughtUp(basis: ScaleBasis, spheres: SphereData): ScaleBasis {
  const speed = Math.max(movingSpeed(spheres), COLDEST * basis.openingSpeed);
  return speed > LEEWAY * basis.speed || speed < basis.speed / LEEWAY ? { ...basis, speed } : basis;
}
