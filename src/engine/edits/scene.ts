import { renumberedLink } from '../../scene/links.ts';
import { MOMENTA, totalsOf } from '../../scene/totals.ts';
import { type CompleteScene, SCENE_VERSION, type Scene } from '../../scene/types.ts';
import { linksById } from '../links/links.ts';
import { indicesOf } from '../readings/arrays.ts';
import { impulseOn, readWall } from '../readings/parts.ts';
import { limitSpeed, readSphere, settingsOf } from '../readings/spheres.ts';
import { State } from '../state.ts';
import { NONE } from '../store/store.ts';
import { addLink } from './links.ts';
import { loadSpheres } from './spheres.ts';
import { addRails, applySettings } from './table.ts';
import { loadWalls } from './walls.ts';
import { loadZones } from './zones.ts';

/** What a scene says that the physics has no use for. */
const NOTES = ['name', 'description', 'view', 'game'] as const;
export type SceneNotes = Pick<Scene, (typeof NOTES)[number]>;

export function notesIn(scene: CompleteScene): SceneNotes {
  return Object.fromEntries(NOTES.filter((name) => name in scene).map((name) => [name, scene[name]]));
}

export function stateFromScene(scene: CompleteScene): State {
  const state = new State();
  const vectors = MOMENTA.map((name) => [name, Object.assign(state.totals[name], scene.totals[name])]);
  Object.assign(state.totals, scene.totals, Object.fromEntries(vectors));
  state.clock.sceneTime = state.zones.servedUntil = scene.time;
  addRails(state);
  applySettings(state, scene);
  loadWalls(state, scene.walls ?? []);
  loadZones(state, scene.zones ?? []);
  loadSpheres(state, scene.spheres);
  for (const link of scene.links ?? []) addLink(state, link);
  if (state.settings.classic) {
    for (const pair of scene.meetings ?? []) {
      const [a, b] = [Math.min(...pair), Math.max(...pair)].map((id) => state.store.slotOf(id));
      if (a !== NONE && b !== NONE && a !== b) state.meetings.add(a, b);
    }
    state.meetings.forgetParted(state);
  }
  return state;
}

export function sceneFromState(state: State, { view, game, ...text }: SceneNotes): CompleteScene {
  const spheres = state.store.slots().map((slot) => readSphere(state, slot));
  const totals = totalsOf(state.totals);
  for (const sphere of spheres) totals.approximations += +limitSpeed(sphere);
  const indices = indicesOf(state.store);
  const meetings = state.meetings.pairs
    .map(([a, b]): [number, number] => [indices[a], indices[b]])
    .filter((pair) => !pair.includes(NONE));
  const walls = Array.from(state.walls.byId.values(), (record) => {
    const impulse = impulseOn(state, record);
    return { ...readWall(state, record), ...(impulse > 0 && { impulse }) };
  });
  const zones = Array.from(state.zones.byId.values(), ({ id, zone }) => {
    const count = state.zones.counts.get(id);
    return { ...structuredClone(zone), ...(count !== undefined && { count }) };
  });
  const placeOf = (id: number): number => indices[state.store.slotOf(id)];
  const links = Array.from(linksById(state).values(), (link) => renumberedLink(link, placeOf));
  return {
    version: SCENE_VERSION,
    ...text,
    time: state.clock.sceneTime,
    totals,
    ...settingsOf(state),
    ...(view && { view: structuredClone(view) }),
    ...(game && { game: structuredClone(game) }),
    ...(meetings.length > 0 && { meetings }),
    ...(walls.length > 0 && { walls }),
    ...(zones.length > 0 && { zones }),
    ...(links.length > 0 && { links }),
    spheres,
  };
}
