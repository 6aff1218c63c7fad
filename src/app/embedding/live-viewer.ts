import type { Editor } from '../../editor/editor.ts';
import { DISPOSED } from '../../runtime/client/client.ts';
import { VIEW_FIELDS } from '../../scene/check-view.ts';
import { CaromError, describeValue } from '../../scene/error.ts';
import { check, finiteSchema } from '../../scene/schema.ts';
import type { Vector } from '../../scene/types.ts';
import { validateViewChanges } from '../../scene/validate.ts';
import { createBreakdown } from '../shell/notices.ts';
import { Events } from './events.ts';
import { type Ask, remoteWorld } from './remote-world.ts';
import { ScriptLink } from './script-link.ts';
import type { Viewer } from './types.ts';

/** A margin, as a share of the table, so that the edge of the cloth counts as on it whatever the rounding. */
const EDGE = 1e-6;

export interface Scriptable {
  viewer: Viewer;
  /** What `viewer.world` asks through. */
  ask: Ask;
}

/** Stands in where nothing can be drawn, so that the host page carries on. */
export function unavailableViewer(root: HTMLElement, reason: CaromError): Scriptable {
  root.append(createBreakdown(reason.message));
  const refuse = (): Promise<never> => Promise.reject(reason);
  const viewer: Viewer = {
    world: remoteWorld(refuse),
    on: new Events().on,
    load: refuse,
    snapshot: refuse,
    play: () => undefined,
    pause: () => undefined,
    setView: (changes) => void validateViewChanges(changes),
    tablePoint: () => null,
    pick: () => null,
    screenPosition: () => {
      throw reason;
    },
    stats: () => ({ drawCalls: 0, triangles: 0, frameMs: 0, stepMs: 0 }),
    dispose: () => root.remove(),
  };
  return { viewer, ask: refuse };
}

/** `hostEvents` are listeners that belong to whatever holds the viewer. */
export function liveViewer(editor: Editor, root: HTMLElement, hostEvents?: Events): Scriptable {
  const { scenes, view, loop, state, signal } = editor;
  const events = new Events();
  const link = new ScriptLink(editor, hostEvents ? [events, hostEvents] : [events]);
  loop.onDisplay = ({ time, count }): void => link.emit('frame', { time, count });

  /** Makes the picture ready for a question about a point. Says whether there is a picture. */
  const canLookAt = (clientX: number, clientY: number): boolean => {
    check(finiteSchema, clientX, 'clientX');
    check(finiteSchema, clientY, 'clientY');
    loop.catchUp();
    return !signal.aborted && state.current.scene.id !== 0;
  };
  const isOnCloth = ({ x, y }: Vector): boolean => {
    const { width, height } = view.table;
    return Math.max(Math.abs(x) / width, Math.abs(y) / height) <= 0.5 + EDGE;
  };

  const viewer: Viewer = {
    world: remoteWorld(link.ask),
    on: events.on,
    load: (scene) => {
      scenes.stopWaiting();
      return scenes.open({ scene });
    },
    snapshot: () => scenes.snapshot(),
    play: () => state.update({ paused: false }),
    pause: () => scenes.viewing.pause(),
    setView: (changes) => {
      if (signal.aborted) throw new CaromError(DISPOSED);
      scenes.changeView(validateViewChanges(changes));
      warnOfStrays('setView', changes, VIEW_FIELDS);
    },
    tablePoint: (clientX, clientY) => {
      const point = canLookAt(clientX, clientY) ? view.tablePoint(clientX, clientY) : null;
      return point && isOnCloth(point) ? point : null;
    },
    pick: (clientX, clientY) =>
      canLookAt(clientX, clientY) ? (view.pick('spheres', clientX, clientY)?.id ?? null) : null,
    screenPosition: (id) => {
      loop.catchUp();
      if (state.current.scene.id === 0)
        throw new CaromError('no scene is drawn yet: await viewer.snapshot() first');
      const position = view.screenPosition(id);
      if (!position) throw new CaromError(`id must be that of a sphere on the table, got ${id}`);
      return position;
    },
    stats: () => ({ ...view.stats(), frameMs: loop.frameMs, stepMs: state.current.status?.stepMs ?? 0 }),
    dispose: () => {
      if (signal.aborted) return;
      editor.dispose();
      root.remove();
    },
  };
  return { viewer, ask: link.ask };
}

/** Tells a developer of fields that do nothing. They are no error, since a page may keep its own among them. */
export function warnOfStrays(taker: string, given: object, known: readonly string[]): void {
  const strays = Object.keys(given).filter((name) => !known.includes(name));
  if (strays.length === 0) return;
  console.warn(
    `Carom: ${taker} does nothing with ${strays.map(describeValue).join(', ')}. It takes ${known.join(', ')}.`,
  );
}
