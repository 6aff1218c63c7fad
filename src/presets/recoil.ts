import type { SphereInput } from '../scene/types.ts';
import { CORAL, TEAL } from './colors.ts';
import { definePreset } from './preset.ts';

const TABLE = { width: 18, height: 11 };
const LIGHT = { radius: 0.4, mass: 1 };
/** The heavy partners, of the light sphere's density as discs. */
const LANES = [
  { y: 3.4, mass: 1, hasBurst: false },
  { y: 0, mass: 3, hasBurst: true },
  { y: -3.2, mass: 9, hasBurst: false },
] as const;

export const recoil = definePreset({
  title: 'Recoil',
  description:
    'The middle pair has just burst. Its momenta are equal and opposite, so a third of the mass leaves ' +
    'three times as fast, and when the two meet again they stop dead. Select one of a pair, and press Burst.',
  view: { projection: 'top', momentumArrows: true, labels: true },
  defaults: { speed: 3 },
  mainOptions: ['speed'],
  build({ speed }) {
    const spheres = LANES.flatMap(({ y, mass, hasBurst }, cluster): SphereInput[] => {
      const radius = LIGHT.radius * Math.sqrt(mass / LIGHT.mass);
      // Each has a way to go in proportion to its speed, so both reach their rails at one instant.
      const free = TABLE.width - 2 * (LIGHT.radius + radius);
      const x = -TABLE.width / 2 + LIGHT.radius + (free * mass) / (mass + LIGHT.mass);
      const [light, heavy] = hasBurst
        ? [{ vx: 0 - speed }, { vx: (speed * LIGHT.mass) / mass }]
        : [{ cluster }, { cluster }];
      return [
        { x, y, ...LIGHT, ...light, color: TEAL },
        { x: x + LIGHT.radius + radius, y, radius, mass, ...heavy, color: CORAL },
      ];
    });
    return { table: { ...TABLE }, spheres: spheres.map((sphere) => ({ ...sphere, mode: 'magnetic' })) };
  },
});
