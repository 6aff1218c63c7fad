import { LINK_FIELDS } from '../../scene/links.ts';
import type { Link } from '../../scene/types.ts';
import type { State } from '../state.ts';
import { NONE } from '../store/store.ts';
import { noteEdit, notePlaced } from './record.ts';

// Changes to links from outside. Their input is valid already.

const PHYSICAL = (Object.keys(LINK_FIELDS) as (keyof Link)[]).filter(
  (name) => name !== 'color' && name !== 'label',
);

/** Gives an id its link, or none. A new look leaves the motion alone. */
export function putLink(state: State, id: number, link: Link | null): void {
  const { links } = state;
  const before = links.byId.get(id);
  if (link === null) links.byId.delete(id);
  else links.byId.set(id, link);
  links.revision++;
  if (PHYSICAL.every((name) => before?.[name] === link?.[name])) return;
  noteEdit(state);
  links.isStale = true;
  // A pair that a rod held apart was no contact, so nothing has watched its overlap.
  for (const sphere of before?.b === undefined ? [] : [before.a, before.b]) {
    const slot = state.store.slotOf(sphere);
    if (slot !== NONE) notePlaced(state, slot);
  }
  // A motor on a pivot may have to turn a lone sphere.
  if (link?.motor !== undefined && link.length === 0) state.store.enableSpin();
}

/** Returns its id. */
export function addLink(state: State, link: Link): number {
  const id = state.links.nextId++;
  putLink(state, id, link);
  return id;
}
