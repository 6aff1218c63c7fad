import type { Editor } from '../../editor/editor.ts';
import { MOST_TAGGED } from '../../editor/marks/mark-board.ts';
import { selectedId } from '../../editor/state/selection.ts';
import type { Vector } from '../../scene/types.ts';
import type { Disc, Projector } from '../../view/table-view.ts';

/** A sphere as drawn. */
export interface DrawnSphere extends Vector {
  id: number;
  radius: number;
  mass: number;
  velocity: Vector;
  disc: Disc;
}

/** The spheres that get a handle, and a label with their mass and speed. */
export function measuredIndices({ view, state }: Editor): number[] {
  const { spheres } = view;
  const free: number[] = [];
  for (let index = 0; index < spheres.count && free.length <= MOST_TAGGED; index++) {
    if (!spheres.fixed[index]) free.push(index);
  }
  if (free.length <= MOST_TAGGED) return free;
  const selected = spheres.indexOf(selectedId(state.current, 'spheres') ?? -1);
  return selected < 0 || spheres.fixed[selected] ? [] : [selected];
}

/** The spheres at these indices, but for those behind the camera. */
export function drawnSpheres(
  { view }: Editor,
  indices: readonly number[],
  project: Projector,
): DrawnSphere[] {
  const { spheres } = view;
  return indices.flatMap((index) => {
    const [x, y, radius] = [spheres.x(index), spheres.y(index), spheres.radius[index]];
    const disc = view.screenDisc({ x, y }, radius, project);
    if (!disc) return [];
    const velocity = { x: spheres.vx(index), y: spheres.vy(index) };
    const [id, mass] = [spheres.ids[index], spheres.mass[index]];
    return { id, x, y, radius, mass, velocity, disc };
  });
}
