// What the page does by itself to keep a game moving.

import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import { type Core, report } from '../../editor/state/core.ts';
import { type EditorState, isMoving, onlySpins } from '../../editor/state/state.ts';
import type { Level } from '../../scene/view.ts';
import { computerToPlay, scoreIn } from './turn.ts';

type Host = Core & { scenes: SceneControl };

/** The wait before a computer that has come to no plan is asked again. */
const ASK_AGAIN_MS = 1000;

/** Whether the table is at its present, and time runs. A recorded future has the computer's shots in it already. */
function isLive({ paused, pendingLoads, status }: EditorState): boolean {
  return !paused && pendingLoads === 0 && status?.past.rewound === false;
}

function levelDue(state: EditorState): Level | null {
  const score = scoreIn(state);
  return score && !score.isWaiting && isLive(state) && !state.shownShot ? computerToPlay(state) : null;
}

/** Has the computer take each of its turns: it thinks in the worker, and Aim shows and plays its shot. */
export function playComputer(host: Host): void {
  const { state, simulation, scenes, signal } = host;
  /** The table that a shot was last planned for. */
  let planned = '';
  let retry: ReturnType<typeof setTimeout> | undefined;
  signal.addEventListener('abort', () => clearTimeout(retry));
  const tableNow = (): string => {
    const { current } = state;
    return [current.scene.id, current.status?.era, scoreIn(current)?.shots, levelDue(current)].join();
  };
  const takeTurn = async (level: Level, table: string): Promise<void> => {
    const plan = await simulation.call({ type: 'planShot', level });
    // A thought can be cut off by what changes nothing, such as a refused edit.
    if (!plan && !signal.aborted)
      retry = setTimeout(() => (planned = planned === table ? '' : planned), ASK_AGAIN_MS);
    if (!plan || tableNow() !== table) return;
    const { putDown, shot } = plan;
    if (putDown) await scenes.reply(putDown);
    if (tableNow() === table) state.update({ shownShot: { shot, isReply: true } });
  };
  state.watch(['status', 'paused', 'pendingLoads', 'instruments', 'shownShot'], (current) => {
    if (current.shownShot?.isReply && !computerToPlay(current)) state.update({ shownShot: null });
    const [level, table] = [levelDue(current), tableNow()];
    if (table === planned) return;
    planned = table;
    if (level) void report(host, takeTurn(level, table));
  });
}

/** A ball with side spin can turn on the spot for half a minute, which no player should have to watch. */
export function skipSpinning(host: Host): void {
  let isSkipping = false;
  host.state.watch(['status'], (current) => {
    const score = scoreIn(current);
    const isAwaited = score?.isInPlay || (score?.shots && current.tool === 'aim' && isMoving(current));
    if (!isAwaited || !onlySpins(current) || isSkipping || !isLive(current)) return;
    isSkipping = true;
    void report(host, host.simulation.call({ type: 'skipToRest' })).then(() => (isSkipping = false));
  });
}
