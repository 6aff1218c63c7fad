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

/** Whether the scene has one cue ball, by which the cue stands between shots. Its card then sets the power. */
export function hasStandingCue(state: EditorState): boolean {
  return mayShowCard(state) && shootableLabels(state)?.length === 1;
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
  /** The position that the cue stands by; null while it does not. */
  private position: number | null = null;
  /** The aim that the cue was given there, until the user changes it. */
  private given: Aim | null = null;
  private isUpdating = false;

  constructor(
    private readonly state: Core['state'],
    private readonly tool: { cue: Cue; spheres: SphereData; topSpeed: number },
  ) {
    const { cue } = tool;
    cue.onChange(() => {
      if (cue.hold === 'standing' && this.isChosen) this.remember();
      this.pointCamera();
    });
    const keys = ['status', 'tool', 'access', 'turn', 'shownShot', 'shootable', 'sphereLabels'] as const;
    state.watch([...keys, 'instruments', 'isBehindCue'], () => this.update());
  }

  /** Whether the standing cue has an aim of the user's. */
  get isChosen(): boolean {
    const { given, tool } = this;
    return !this.isUpdating && (tool.cue.stroke !== given?.stroke || tool.cue.tip !== given.tip);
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
    if (ball) this.standBy(ball);
    else if (cue.hold === 'standing') cue.lower();
    this.isUpdating = false;
    this.pointCamera();
  }

  private readyBall(): DrawnSphere | null {
    const { current } = this.state;
    const { cue, spheres } = this.tool;
    if (!hasStandingCue(current) || isMoving(current) || cue.isShooting || barToShooting(current))
      return null;
    const ids = shootableIds(current) ?? [];
    return ids.length === 1 ? freeBall(spheres, ids[0]) : null;
  }

  private standBy(ball: DrawnSphere): void {
    const { cue, spheres, topSpeed } = this.tool;
    const { current } = this.state;
    const position = positionOf(spheres);
    const isStanding = cue.hold === 'standing' && cue.id === ball.id;
    if (!isStanding) cue.take(ball.id, 'standing');
    const size = Math.min(topSpeed, current.turn?.speed ?? FIRST_SPEED * topSpeed);
    const angle = Number(angleToNearest(spheres, ball, current).toFixed(1));
    const { stroke, tip } = this.aims.get(position) ?? { stroke: { size, angle }, tip: CENTRE };
    cue.setTip(tip);
    cue.draw(stroke);
    if (!isStanding || position !== this.position || !this.aims.has(position))
      this.given = { stroke: cue.stroke as Polar, tip: cue.tip };
    this.position = position;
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
