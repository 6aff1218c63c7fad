import type { SphereData } from '../../view/spheres/sphere-data.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Core } from '../state/core.ts';
import { type EditorState, FOLLOWINGS, type Following, listedParts } from '../state/state.ts';

/** The instruments that show x and y, or count from left to right. */
const DIRECTED_INSTRUMENTS = [
  'velocityArrows',
  'momentumArrows',
  'momentumChart',
  'momentumDiagram',
  'labels',
  'lineLock',
  'binomial',
] as const;
const DIRECTION = /\b(left|right|top|bottom|upper|lower)\b/i;

/** Whether a tall screen may turn the table upright: not if directions on it have a meaning, or are yet to get one. */
export function mayTurnUpright(state: EditorState): boolean {
  const { instruments, scene, status } = state;
  if (!status?.count || DIRECTED_INSTRUMENTS.some((name) => instruments[name])) return false;
  const words = [scene.description, ...listedParts(state).map(({ label }) => label)];
  return !words.some((text) => text && DIRECTION.test(text));
}

/** A sphere this many times as heavy as the mean is what its scene is about. */
const OUTSTANDING_MASS = 3;

/** The id of the free sphere most worth watching: a source's newest, a giant, the fastest, or else the first. */
export function likelySphere(spheres: SphereData, hasSource: boolean): number | null {
  const { ids, mass, fixed, count } = spheres;
  const free = Array.from({ length: count }, (_, index) => index).filter((index) => !fixed[index]);
  if (free.length === 0) return null;
  const most = (measure: (index: number) => number): number =>
    free.reduce((best, index) => (measure(index) > measure(best) ? index : best));
  if (hasSource) return ids[free[free.length - 1]];
  const heaviest = most((index) => mass[index]);
  const meanMass = free.reduce((sum, index) => sum + mass[index], 0) / free.length;
  if (mass[heaviest] >= OUTSTANDING_MASS * meanMass) return ids[heaviest];
  return ids[most((index) => Math.hypot(spheres.vx(index), spheres.vy(index)))];
}

/** Tells the camera what the state asks of it. */
export class CameraControl {
  constructor(
    private readonly core: Pick<Core, 'state' | 'signal'>,
    private readonly view: TableView,
  ) {
    const { state } = core;
    const { rig } = view;
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
    state.watch(['following', 'followedId'], ({ following, followedId: id }) => {
      rig.cuts = reducedMotion.matches;
      view.follow(following === 'off' || id === null ? null : { id, vantage: following });
    });
    rig.pursuit.onEnd = (isLost) => {
      this.follow('off');
      // If a load has taken the sphere away, the load's own message is about to come.
      if (isLost && state.current.pendingLoads === 0 && !state.current.message)
        state.update({ message: { text: 'The followed sphere has left the table.', calm: true } });
    };
    rig.home.mayTurn = () => mayTurnUpright(state.current);
  }

  /** Tells the camera of any press in the viewer, which settles its framing, and of strokes, which following waits for. */
  listen(root: HTMLElement, stage: HTMLElement): void {
    const { state, signal } = this.core;
    const { rig, canvas } = this.view;
    const options = { capture: true, passive: true, signal };
    // The app's shortcuts work with the focus on the body.
    root.ownerDocument.addEventListener('keydown', () => rig.home.settle(), options);
    root.addEventListener('pointerdown', () => rig.home.settle(), options);
    const busy = new Set<number>();
    const note = (change: () => unknown): void => {
      change();
      rig.isPointerBusy = busy.size > 0;
    };
    const onDown = ({ button, target, pointerId }: PointerEvent): void => {
      if (button === 0 && (state.current.tool !== 'hand' || target !== canvas))
        note(() => busy.add(pointerId));
    };
    stage.addEventListener('pointerdown', onDown, options);
    for (const type of ['pointerup', 'pointercancel'] as const)
      window.addEventListener(type, ({ pointerId }) => note(() => busy.delete(pointerId)), options);
    window.addEventListener('blur', () => note(() => busy.clear()), { signal });
  }

  cycleFollowing(): void {
    const next = FOLLOWINGS.indexOf(this.core.state.current.following) + 1;
    this.follow(FOLLOWINGS[next % FOLLOWINGS.length]);
  }

  /** Follows the selected sphere; or else the sphere that is being followed, was last shot, or is most worth watching. */
  follow(following: Following): void {
    const { state } = this.core;
    if (following === 'off') {
      state.update({ following, followedId: null });
      return;
    }
    const { selection, followedId: current, shotId, zones } = state.current;
    const hasSource = zones.some(({ kind }) => kind === 'source');
    const { spheres } = this.view;
    const shot = shotId !== null && spheres.indexOf(shotId) >= 0 ? shotId : null;
    const followedId = selection.spheres[0] ?? current ?? shot ?? likelySphere(spheres, hasSource);
    if (followedId === null) state.update({ message: { text: 'There is no sphere to follow.', calm: true } });
    else state.update({ following, followedId });
  }
}
