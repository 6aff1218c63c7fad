import type { Editor } from '../../editor/editor.ts';
import { selectedId } from '../../editor/state/selection.ts';
import type { Vector } from '../../scene/types.ts';
import type { Projector } from '../../view/table-view.ts';

/** With more free spheres than this, only the selected one has a label and a handle. */
export const MOST_PINNED = 40;

/** A sphere as drawn. */
export interface PinnedSphere extends Vector {
  id: number;
  radius: number;
  mass: number;
  velocity: Vector;
  /** Its centre in client pixels, and its radius in CSS pixels. */
  onScreen: Vector;
  screenRadius: number;
}

/** The spheres that get a handle, and a label with their mass and speed. */
export function pinnedIndices({ view, state }: Editor): number[] {
  const { spheres } = view;
  const free: number[] = [];
  for (let index = 0; index < spheres.count && free.length <= MOST_PINNED; index++) {
    if (!spheres.fixed[index]) free.push(index);
  }
  if (free.length <= MOST_PINNED) return free;
  const selected = spheres.indexOf(selectedId(state.current, 'spheres') ?? -1);
  return selected < 0 || spheres.fixed[selected] ? [] : [selected];
}

/** Those of the spheres at these indices that are in front of the camera. */
export function pinSpheres({ view }: Editor, indices: readonly number[], project: Projector): PinnedSphere[] {
  const { spheres } = view;
  const right = view.tableDirection(1, 0);
  return indices.flatMap((index) => {
    const [x, y, radius] = [spheres.x(index), spheres.y(index), spheres.radius[index]];
    const onScreen = project({ x, y }, radius);
    const edge = project({ x: x + right.x * radius, y: y + right.y * radius }, radius);
    if (!onScreen || !edge) return [];
    const velocity = { x: spheres.vx(index), y: spheres.vy(index) };
    const [id, mass] = [spheres.ids[index], spheres.mass[index]];
    return { id, x, y, radius, mass, velocity, onScreen, screenRadius: edge.x - onScreen.x };
  });
}

/** Elements that follow spheres about the screen, one for each. */
export class Pins {
  private readonly elements = new Map<number, HTMLElement>();

  constructor(
    private readonly layer: HTMLElement,
    private readonly create: (id: number) => HTMLElement,
  ) {}

  /** Shows these and no others, at points in client pixels. */
  place(pins: { id: number; at: Vector }[]): void {
    const { elements, layer } = this;
    const corner = pins.length > 0 ? layer.getBoundingClientRect() : { left: 0, top: 0 };
    for (const [id, pin] of elements) {
      if (pins.some((wanted) => wanted.id === id)) continue;
      pin.remove();
      elements.delete(id);
    }
    for (const { id, at } of pins) {
      const pin = elements.get(id) ?? layer.appendChild(this.create(id));
      elements.set(id, pin);
      pin.style.translate = `${at.x - corner.left}px ${at.y - corner.top}px`;
    }
  }
}
