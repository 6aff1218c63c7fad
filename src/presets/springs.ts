import type { LinkInput, SphereInput } from '../scene/types.ts';
import { rainbowAt } from './colors.ts';
import { G } from './pendulums.ts';
import { definePreset } from './preset.ts';

const SPRING = { stiffness: 25, length: 4.6 };
const HEAVIEST = { mass: 4, radius: 0.5 };
/** In metres: between neighbours, where they all would rest, and how far below that they are let go. */
const ROW = { pitch: 1.1, y: -2, pull: 1.8, height: 10 };

export const springs = definePreset({
  title: 'Springs',
  description:
    'Pause, click a sphere to plot it, and play. The springs are alike, so four times the mass takes twice ' +
    'as long to bounce, and the row ripples, splits into strands and falls back into line.',
  view: { tool: 'select', motionChart: true, motionQuantity: 'y' },
  defaults: { count: 16 },
  build({ count }) {
    const spheres: SphereInput[] = [];
    const links: LinkInput[] = [];
    for (let a = 0; a < count; a++) {
      const share = a / Math.max(count - 1, 1);
      // The frequencies rise in equal steps to twice the first, so all come back into line together.
      const frequency = 1 + share;
      const mass = HEAVIEST.mass / (frequency * frequency);
      const x = (a - (count - 1) / 2) * ROW.pitch;
      spheres.push({
        x,
        y: ROW.y - ROW.pull,
        radius: HEAVIEST.radius / Math.sqrt(frequency),
        mass,
        color: rainbowAt(share),
        ...(Number.isInteger(share) && { label: `${mass} kg` }),
      });
      // Each post stands higher by its spring's stretch.
      links.push({
        kind: 'spring',
        a,
        x,
        y: ROW.y + SPRING.length + (mass * G) / SPRING.stiffness,
        ...SPRING,
      });
    }
    return {
      table: { width: (count + 1) * ROW.pitch, height: ROW.height },
      gravity: { x: 0, y: -G },
      spheres,
      links,
    };
  },
});
