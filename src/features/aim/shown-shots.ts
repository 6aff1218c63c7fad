import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import { type Core, report } from '../../editor/state/core.ts';
import type { EditorState, ShownShot } from '../../editor/state/state.ts';
import type { Cue } from './cue.ts';

/** How long someone else's line is on show before the shot is played. */
export const SHOWN_MS = 1400;

/** What a shot was chosen for. An edit leaves it standing, since a script may edit on every frame. */
function tableOf({ scene, status }: EditorState): string {
  return [scene.id, status?.era, status?.past.rewound].join();
}

/** Shows the line of each `shownShot`, and then plays it. It waits for as long as time is paused. */
export function playShownShots(
  editor: Core & { scenes: SceneControl },
  cue: Cue,
  shoot: () => Promise<unknown>,
): void {
  const { state, signal } = editor;
  let showing: { shown: ShownShot; table: string } | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stopWaiting = (): void => {
    clearTimeout(timer);
    timer = undefined;
  };
  const play = async (): Promise<void> => {
    const { shownShot } = state.current;
    await report(editor, shoot());
    if (state.current.shownShot === shownShot) state.update({ shownShot: null });
  };
  signal.addEventListener('abort', stopWaiting);
  state.watch(['shownShot', 'status', 'paused', 'pendingLoads'], (current) => {
    const { shownShot, paused, pendingLoads } = current;
    if (shownShot !== (showing?.shown ?? null)) {
      stopWaiting();
      showing = shownShot && { shown: shownShot, table: tableOf(current) };
      if (shownShot) cue.show(shownShot);
      else if (cue.hold === 'shown') cue.lower();
    }
    if (!showing || cue.hold !== 'shown') return;
    if (showing.table !== tableOf(current)) state.update({ shownShot: null });
    else if (paused || pendingLoads > 0) stopWaiting();
    else timer ??= setTimeout(play, SHOWN_MS);
  });
}
