import type { Scene } from '../../src/scene/types.ts';

/** Ten spheres a second cross to a pocket in about a second. It takes "doomed" at 0.5 s, and never "stays". */
export const STREAM: Scene = {
  zones: [
    { kind: 'source', x: -6, y: 0, width: 1, height: 2, rate: 10, sphere: { vx: 10, radius: 0.1 } },
    { kind: 'pocket', x: 6, y: 0, width: 2, height: 6 },
  ],
  spheres: [
    { x: 4, y: -2.5, vx: 2, label: 'doomed' },
    { x: 6, y: 5, label: 'stays' },
  ],
};
