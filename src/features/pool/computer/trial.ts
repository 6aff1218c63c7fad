// Plays a stroke on a copy of the world, under the real rules.

import { perform, workOfLastStep } from '../../../document/history/entry.ts';
import { gameIn } from '../../../document/history/game.ts';
import type { World } from '../../../engine/world.ts';
import type { Contact, EightBall, Foul } from '../../../scene/game.ts';
import { dot, minus, normalized, perpendicular, ZERO } from '../../../scene/vector.ts';
import { judge } from '../eight-ball.ts';
import { numbersOn, POOL_RULES } from '../table-rules.ts';
import type { Ball, Layout } from './layout.ts';
import { bearing } from './sight.ts';
import { planOf, type Stroke } from './stroke.ts';

/** A job that yields the work that it has done since it last yielded, in hits or what takes as long: about 1 µs. */
export type Working<Result> = Generator<number, Result, void>;

/** Seconds. Long steps halve the cost of a trial, and change its outcome by far less than any arm does. */
const STEP = 0.1;
/** Short enough to see a ball between one cushion and the next. */
const CLOSE_STEP = 1 / 30;
/** What a copy and a second of play cost beside their hits, however few the spheres. */
const WORK = { copy: 500, second: 1200 };
/** Nothing later in a shot can undo these. */
const CERTAIN_FOULS: readonly (Foul | undefined)[] = ['scratch', 'wrongBall'];

export class Trial {
  private verdict?: { contacts: number; game: EightBall };

  private constructor(
    readonly world: World,
    readonly stroke: Stroke,
  ) {}

  static *begin(start: World, { cue }: Layout, stroke: Stroke): Working<Trial> {
    const world = start.clone();
    const { putDown, shot } = planOf(stroke, cue.id);
    if (putDown) perform(world, putDown);
    perform(world, shot);
    yield WORK.copy + world.count;
    return new Trial(world, stroke);
  }

  /** Plays on to the first hit. Returns the direction in which `ball` leaves, or null if it is not the one. */
  *departureOf(ball: Ball): Working<number | null> {
    const { world } = this;
    while (this.contacts && this.standing().last?.firstHit === undefined) yield this.step();
    if (this.standing().last?.firstHit !== ball.number || !world.has(ball.id)) return null;
    const { vx, vy } = world.get(ball.id);
    return bearing(ZERO, { x: vx, y: vy });
  }

  /**
   * Plays on until the cue ball has come off a cushion, and has passed `ball` or met something else. Returns the metres
   * by which the ball lies to the left of its last line, or 0 if it had none.
   */
  *missAfterCushion(cue: Ball, ball: Ball): Working<number> {
    for (let miss = 0; ; ) {
      yield this.step(CLOSE_STEP);
      const met = this.contacts?.filter((contact) => contact.ball === 0);
      if (!met || met.length > 1 || met.some(({ meets }) => meets !== 'cushion')) return miss;
      if (met.length === 0) continue;
      const { x, y, vx, vy } = this.world.get(cue.id);
      const [heading, toBall] = [normalized({ x: vx, y: vy }), minus(ball, { x, y })];
      miss = dot(perpendicular(heading), toBall);
      if (dot(heading, toBall) <= 0) return miss;
    }
  }

  /** Plays on until the rules have judged the shot, it is certain to be a foul, or the balls only spin on the spot. */
  *outcome(): Working<EightBall> {
    const isOpen = (): boolean =>
      !CERTAIN_FOULS.includes(this.standing().last?.foul) &&
      this.world.velocities().some((part) => part !== 0);
    while (this.contacts && isOpen()) yield this.step();
    return this.standing();
  }

  /** The game as it would be if the balls stopped now. */
  private standing(): EightBall {
    const { shot, eightBall } = gameIn(this.world, POOL_RULES);
    const game = eightBall as EightBall;
    if (!shot) return game;
    const contacts = shot.contacts.length;
    if (this.verdict?.contacts !== contacts)
      this.verdict = { contacts, game: judge(game, shot.contacts, numbersOn(this.world)) };
    return this.verdict.game;
  }

  /** The shot's contacts so far, until it has been judged. */
  private get contacts(): readonly Contact[] | undefined {
    return gameIn(this.world, POOL_RULES).shot?.contacts;
  }

  private step(seconds = STEP): number {
    perform(this.world, { type: 'step', seconds });
    return WORK.second * seconds + workOfLastStep(this.world);
  }
}
