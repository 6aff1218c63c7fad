import { sumOver } from '../../scene/vector.ts';
import type { SphereData } from '../../view/spheres/sphere-data.ts';
import type { TableView } from '../../view/table-view.ts';
import { type Core, tell } from '../state/core.ts';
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
  const meanMass = sumOver(free, (index) => mass[index]) / free.length;
  if (mass[heaviest] >= OUTSTANDING_MASS * meanMass) return ids[heaviest];
  return ids[most((index) => Math.hypot(spheres.vx(index), spheres.vy(index)))];
}

/** Tells the camera what the state asks of it. */
export class CameraControl {
  constructor(
    private readonly state: Core['state'],
    private readonly view: TableView,
  ) {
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
        tell(state, 'The followed sphere has left the table.');
    };
    rig.home.mayTurn = () => mayTurnUpright(state.current);
  }

  cycleFollowing(): void {
    const next = FOLLOWINGS.indexOf(this.state.current.following) + 1;
    this.follow(FOLLOWINGS[next % FOLLOWINGS.length]);
  }

  /** Follows the selected sphere; or else the sphere that is being followed, was last shot, or is most worth watching. */
  follow(following: Following): void {
    const { state } = this;
    if (following === 'off') {
      state.update({ following, followedId: null });
      return;
    }
    const { selection, followedId: current, shotId, zones } = state.current;
    const hasSource = zones.some(({ kind }) => kind === 'source');
    const { spheres } = this.view;
    const shot = shotId !== null && spheres.indexOf(shotId) >= 0 ? shotId : null;
    const followedId = selection.spheres[0] ?? current ?? shot ?? likelySphere(spheres, hasSource);
    if (followedId === null) tell(state, 'There is no sphere to follow.');
    else state.update({ following, followedId });
  }
}
