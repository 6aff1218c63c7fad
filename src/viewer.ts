import { assemble } from './app/embedding/assemble.ts';
import { warnOfStrays } from './app/embedding/live-viewer.ts';
import { defineTableElement } from './app/embedding/table-element.ts';
import type { CaromTableElement, MountOptions, Viewer } from './app/embedding/types.ts';
import { checkView } from './scene/check-view.ts';
import { CaromError } from './scene/error.ts';
import { validateScene, validateView } from './scene/validate.ts';

export type { MountOptions, Viewer, ViewerEvents, ViewerStats, ViewerWorld } from './app/embedding/types.ts';
export type { ShotEvent } from './runtime/protocol/events.ts';

declare global {
  interface HTMLElementTagNameMap {
    'carom-table': CaromTableElement;
  }
}

/**
 * Puts a table in `host` and fills it. Keys and scrolling are the table's while it has the focus, or always
 * if the host is the page's body. A bad scene throws a CaromError, and nothing is mounted.
 */
export function mount(host: HTMLElement, options: MountOptions = {}): Viewer {
  const { scene, panel = true, view = {} } = options;
  if (!(host instanceof HTMLElement)) throw new CaromError(`mount needs an element of the page, got ${host}`);
  const ownView = (scene !== undefined && validateScene(scene).view) || {};
  checkView(ownView);
  const overrides = validateView(view);
  warnOfStrays('mount', options, ['scene', 'panel', 'view']);
  const { viewer, editor } = assemble(host, panel);
  if (editor) editor.scenes.viewing.overrides = overrides;
  editor?.scenes.viewing.anticipate(ownView);
  editor?.report(scene === undefined ? editor.scenes.openDefault() : editor.scenes.open({ scene }));
  return viewer;
}

defineTableElement();
