import type { Instruments } from '../../scene/view.ts';
import type { Card } from './card.ts';
import { createCountCard } from './count-card.ts';
import { createCounterCard } from './counter-card.ts';
import { createDiagramCard } from './diagram-card.ts';
import { createEnergyCard } from './energy-card.ts';
import { createGasCard } from './gas-card.ts';
import { createMomentumCard } from './momentum-card.ts';
import { createPressureCard } from './pressure-card.ts';
import { createSpeedCard } from './speed-card.ts';

export interface ChartKind {
  instrument: keyof Instruments & (`${string}Chart` | 'momentumDiagram' | 'collisionCounter');
  /** In the panel. */
  label: string;
  /** On the card. */
  title: string;
  create(redraw: () => void): Card;
}

/** The cards, from the top of the dock. */
export const CHARTS: ChartKind[] = [
  {
    instrument: 'collisionCounter',
    label: 'Collision counter',
    title: 'Collision count',
    create: createCounterCard,
  },
  {
    instrument: 'countChart',
    label: 'Counters and pockets',
    title: 'Counts of spheres',
    create: createCountCard,
  },
  {
    instrument: 'pressureChart',
    label: 'Pressure and area',
    title: 'Pressure (N/m) against area',
    create: createPressureCard,
  },
  {
    instrument: 'momentumDiagram',
    label: 'Momentum diagram',
    title: 'Momenta, tip to tail',
    create: createDiagramCard,
  },
  { instrument: 'momentumChart', label: 'Momentum', title: 'Momentum (kg·m/s)', create: createMomentumCard },
  { instrument: 'speedChart', label: 'Speeds', title: 'Speeds (% of spheres)', create: createSpeedCard },
  {
    instrument: 'gasChart',
    label: 'Pressure and hits',
    title: 'Pressure and collision rate',
    create: createGasCard,
  },
  { instrument: 'energyChart', label: 'Energy', title: 'Energy (J)', create: createEnergyCard },
];
