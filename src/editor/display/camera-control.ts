import { sumOver } from '../../scene/vector.ts';
import type { SphereData } from '../../view/spheres/sphere-data.ts';
import type { TableView } from '../../view/table-view.ts';
import { type Core, tell } from '../state/core.ts';
import { type EditorState, FOLLOWINGS, type Following, listedParts, shootableIds } from '../state/state.ts';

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
  /** How a game's cue ball, which is down, is to be followed once it is back. */
  private awaited: Following | null = null;
  /** Set while the sphere that is followed is one that may be shot. */
  private cueBallId: number | null = null;

  constructor(
    private readonly state: Core['state'],
    private readonly view: TableView,
  ) {
    const { rig } = view;
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
    state.watch(['following', 'followedId', 'cueSight'], ({ following, followedId: id, cueSight }) => {
      rig.cuts = reducedMotion.matches;
      if (cueSight) view.follow({ id: cueSight.id, vantage: 'cue', heading: cueSight.angle });
      else view.follow(following === 'off' || id === null ? null : { id, vantage: following });
    });
    state.watch(['sphereLabels'], () => {
      const [id] = shootableIds(state.current) ?? [];
      if (this.awaited && id !== undefined) this.follow(this.awaited);
    });
    state.watch(
      ['projection'],
      ({ projection }) => projection === 'top' && state.update({ isBehindCue: false }),
    );
    state.watch(['scene'], () => (this.awaited = null));
    rig.pursuit.onEnd = (isLost) => {
      const { following, followedId, turn } = state.current;
      this.follow('off');
      if (!isLost) state.update({ isBehindCue: false });
      if (followedId === null) return;
      if (isLost && turn && followedId === this.cueBallId) this.awaited = following;
      // If a load has taken the sphere away, the load's own message is about to come.
      else if (isLost && state.current.pendingLoads === 0 && !state.current.message)
        tell(state, 'The followed sphere has left the table.');
    };
    rig.home.mayTurn = () => mayTurnUpright(state.current);
  }

  cycleFollowing(): void {
    const next = FOLLOWINGS.indexOf(this.awaited ?? this.state.current.following) + 1;
    this.follow(FOLLOWINGS[next % FOLLOWINGS.length]);
  }

  /** Follows the selected sphere; or else the sphere that is being followed, was last shot, may be shot, or is most worth watching. */
  follow(following: Following): void {
    const { state } = this;
    this.awaited = null;
    if (following === 'off') {
      state.update({ following, followedId: null });
      return;
    }
    const { selection, followedId: current, shotId, zones, turn } = state.current;
    const hasSource = zones.some(({ kind }) => kind === 'source');
    const { spheres } = this.view;
    const shot = shotId !== null && spheres.indexOf(shotId) >= 0 ? shotId : null;
    const shootable = shootableIds(state.current) ?? [];
    const chosen = selection.spheres[0] ?? current ?? shot ?? shootable[0] ?? null;
    const followedId = chosen ?? (turn ? null : likelySphere(spheres, hasSource));
    this.cueBallId = shootable.find((id) => id === followedId) ?? null;
    if (followedId !== null) state.update({ following, followedId });
    else if (turn) this.awaited = following;
    else tell(state, 'There is no sphere to follow.');
  }
}
