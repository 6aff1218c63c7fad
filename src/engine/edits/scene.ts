import { totalsOf } from '../../scene/totals.ts';
import { type CompleteScene, SCENE_VERSION, type Scene } from '../../scene/types.ts';
import { indicesOf } from '../readings/arrays.ts';
import { measure } from '../readings/measure.ts';
import { limitSpeed, readSphere, settingsOf } from '../readings/spheres.ts';
import { State } from '../state.ts';
import { NONE } from '../store/store.ts';
import { loadSpheres } from './spheres.ts';
import { addRails, applySettings } from './table.ts';

/** What a scene says that the physics has no use for. */
export type SceneNotes = Pick<Scene, 'name' | 'description' | 'view'>;

export function stateFromScene(scene: CompleteScene): State {
  const state = new State();
  const { railMomentum, ...sums } = scene.totals;
  state.clock.sceneTime = scene.time;
  Object.assign(state.totals, sums, { railMomentumX: railMomentum.x, railMomentumY: railMomentum.y });
  addRails(state);
  applySettings(state, scene);
  loadSpheres(state, scene.spheres);
  if (state.settings.classic) {
    for (const pair of scene.meetings ?? []) {
      const [a, b] = [Math.min(...pair), Math.max(...pair)].map((id) => state.store.slotOf(id));
      if (a !== NONE && b !== NONE && a !== b) state.meetings.add(a, b);
    }
    state.meetings.forgetParted(state);
  }
  return state;
}

export function sceneFromState(state: State, { view, ...text }: SceneNotes): CompleteScene {
  const spheres = state.store.slots().map((slot) => readSphere(state, slot));
  const totals = totalsOf(measure(state));
  for (const sphere of spheres) totals.approximations += +limitSpeed(sphere);
  const indices = indicesOf(state.store);
  const meetings = state.meetings.pairs
    .map(([a, b]): [number, number] => [indices[a], indices[b]])
    .filter((pair) => !pair.includes(NONE));
  return {
    version: SCENE_VERSION,
    ...text,
    time: state.clock.sceneTime,
    totals,
    ...settingsOf(state),
    ...(view && { view: structuredClone(view) }),
    ...(meetings.length > 0 && { meetings }),
    spheres,
  };
}
