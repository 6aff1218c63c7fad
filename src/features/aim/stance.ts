import type { Core } from '../../editor/state/core.ts';
import { type EditorState, isMoving, shootableIds, shootableLabels } from '../../editor/state/state.ts';
import type { Offset } from '../../engine/types.ts';
import type { Polar } from '../../formats/polar.ts';
import type { DrawnSphere, SphereData } from '../../view/spheres/sphere-data.ts';
import { barToShooting, CENTRE, type Cue, FIRST_SPEED } from './cue.ts';
import { angleToNearest, freeBall } from './targets.ts';

/** So many positions keep their aims, as undo keeps its edits. */
const MOST_REMEMBERED = 100;

interface Aim {
  stroke: Polar;
  tip: Offset;
}

/** Whether the cue's card can be on show. A bare table has no cards. */
export function mayShowCard({ tool, access }: EditorState): boolean {
  return tool === 'aim' && access.controls?.length !== 0;
}

/**
 * Whether the cue stands by between shots, with a card that sets its power. That takes one cue ball, which may be down
 * for now, and a cloth that stops it.
 */
export function hasStandingCue(state: EditorState): boolean {
  const hasOneBall = shootableLabels(state)?.length === 1 && (shootableIds(state) ?? []).length <= 1;
  return mayShowCard(state) && hasOneBall && Boolean(state.status?.settings.table.friction);
}

/** A number that tells one position of the spheres from another. */
function positionOf(spheres: SphereData): number {
  let sum = 0;
  for (let index = 0; index < spheres.count; index++) sum += Math.SQRT2 * spheres.x(index) + spheres.y(index);
  return sum;
}

/**
 * Stands the cue by the cue ball whenever the table is at rest. It points at the nearest target, or as it did when the
 * table last stood so: after an undo or a retry, the shot is there to be improved.
 */
export class Stance {
  private readonly aims = new Map<number, Aim>();
  /** The aim that the standing cue was last seen with. */
  private seen: Aim | null = null;
  /** The user's aim since the cue came to stand, which goes along with a ball in hand; and the run that it is of. */
  private chosen: { aim: Aim; era?: number } | null = null;
  private isUpdating = false;

  constructor(
    private readonly state: Core['state'],
    private readonly tool: { cue: Cue; spheres: SphereData; topSpeed: number },
  ) {
    const { cue } = tool;
    cue.onChange(() => {
      if (cue.hold === 'standing' && !this.isUpdating) this.noteChoice();
      this.pointCamera();
    });
    const keys = ['status', 'tool', 'access', 'turn', 'shownShot', 'shootable', 'sphereLabels'] as const;
    state.watch([...keys, 'instruments', 'isBehindCue'], () => this.update());
  }

  /** Whether the standing cue has an aim of the user's. */
  get isChosen(): boolean {
    return this.chosen !== null && !this.isUpdating;
  }

  /** Keeps the present aim for the present position. */
  remember(): void {
    const { aims, tool } = this;
    const { stroke, tip } = tool.cue;
    if (!stroke || !hasStandingCue(this.state.current)) return;
    aims.set(positionOf(tool.spheres), { stroke, tip });
    if (aims.size > MOST_REMEMBERED) aims.delete(aims.keys().next().value as number);
  }

  /** Call it after each new picture, too. */
  update(): void {
    const { cue } = this.tool;
    if (this.isUpdating) return;
    this.isUpdating = true;
    const ball = cue.hold === 'taken' || cue.hold === 'shown' ? null : this.readyBall();
    if ((!ball && cue.hold !== 'taken') || this.chosen?.era !== this.state.current.status?.era)
      this.chosen = null;
    if (ball) this.standBy(ball);
    else if (cue.hold === 'standing') cue.lower();
    this.isUpdating = false;
    this.pointCamera();
  }

  private noteChoice(): void {
    const { stroke, tip } = this.tool.cue;
    if (!stroke || (stroke === this.seen?.stroke && tip === this.seen.tip)) return;
    this.seen = { stroke, tip };
    this.chosen = { aim: this.seen, era: this.state.current.status?.era };
    this.remember();
  }

  private readyBall(): DrawnSphere | null {
    const { current } = this.state;
    const { cue, spheres } = this.tool;
    if (!hasStandingCue(current) || isMoving(current) || cue.isShooting || barToShooting(current))
      return null;
    return freeBall(spheres, shootableIds(current)?.[0] ?? null);
  }

  private standBy(ball: DrawnSphere): void {
    const { cue, spheres, topSpeed } = this.tool;
    const { current } = this.state;
    if (cue.hold !== 'standing' || cue.id !== ball.id) cue.take(ball.id, 'standing');
    const size = Math.min(topSpeed, current.turn?.speed ?? FIRST_SPEED * topSpeed);
    const angle = Number(angleToNearest(spheres, ball, current).toFixed(1));
    const { stroke, tip } = this.aims.get(positionOf(spheres)) ??
      this.chosen?.aim ?? { stroke: { size, angle }, tip: CENTRE };
    cue.setTip(tip);
    cue.draw(stroke);
    this.seen = { stroke: cue.stroke as Polar, tip: cue.tip };
  }

  /** A pull is measured on the screen, so the camera stays where it is meanwhile. */
  private pointCamera(): void {
    const { id, hold, stroke } = this.tool.cue;
    const { isBehindCue, cueSight } = this.state.current;
    if (hold === 'taken' && isBehindCue) return;
    const sight =
      isBehindCue && hold === 'standing' && id !== null && stroke ? { id, angle: stroke.angle } : null;
    if (sight?.id !== cueSight?.id || sight?.angle !== cueSight?.angle)
      this.state.update({ cueSight: sight });
  }
}
