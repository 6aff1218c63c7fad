import type { Scene } from '../../src/scene/types.ts';
import { Rig } from '../runtime/rig.ts';

const SIDE = 100;

/** 10,000 spheres: 2,500 in one cluster, 2,500 in clusters of ten, and the rest on their own. */
export function crowdToEdit(): Scene {
  const spheres = Array.from({ length: SIDE * SIDE }, (_, index) => {
    const [column, row] = [index % SIDE, Math.floor(index / SIDE)];
    if (row < 25) return { x: column - 140, y: row - 70, mode: 'magnetic' as const, cluster: 0 };
    const y = 1.2 * row - 74;
    if (row >= 50) return { x: 1.2 * column - 140, y };
    const x = column + Math.floor(column / 10) - 140;
    return { x, y, mode: 'magnetic' as const, cluster: Math.floor(index / 10) };
  });
  return { table: { width: 300, height: 150 }, spheres };
}

/** All that the worker does for an edit of the whole crowd: the bookmark, the frame, the status and a draft. */
export function editingAll(): { step(): void } {
  const rig = new Rig(crowdToEdit());
  const ids = Array.from({ length: SIDE * SIDE }, (_, id) => id);
  const selection = { spheres: ids, walls: [], zones: [], links: [] };
  rig.notify({ type: 'select', selection, serial: 1 });
  let mass = 1;
  return {
    step: () => {
      rig.messages.length = 0;
      rig.command({ type: 'set', kind: 'spheres', ids: ids, changes: { mass: ++mass } });
      rig.call({ type: 'draft' });
    },
  };
}

export function opening(): { step(): void } {
  const scene = crowdToEdit();
  return { step: () => new Rig(scene).call({ type: 'draft' }) };
}
