// Judges a trick shot by the steps of its goal.

import { notesOf } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { DIAMOND } from '../../presets/pool-table.ts';
import { MARKS, type Step, TRICKS } from '../../presets/trick-shots.ts';
import type { Contact, Trick } from '../../scene/game.ts';
import { chordOf, isInZone } from '../../scene/parts.ts';
import { labelOfBall } from '../../scene/pool-balls.ts';
import type { Vector, Wall } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';

type Hit = Extract<Step, { hits: number }>;
type Drop = Extract<Step, { drops: string }>;
/** Why a step was not met; undefined if it was. */
type Miss = string | undefined;

function nameOf(ball: number): string {
  return ball === 0 ? 'cue ball' : String(ball);
}

/** The ball that `ball` meets in this contact, if any. */
function partnerIn(contact: Contact, ball: number): number | undefined {
  if (contact.meets !== 'ball') return undefined;
  return contact.ball === ball ? contact.other : contact.other === ball ? contact.ball : undefined;
}

function leadsTo(pocket: Vector, { x1, y1, x2, y2 }: Wall): boolean {
  return Math.min(distance(pocket, { x: x1, y: y1 }), distance(pocket, { x: x2, y: y2 })) < DIAMOND;
}

/** A jaw is no cushion. Nor are the two beside the `pocket` that a ball drops in, which it may brush on its way. */
function cushionsMet(ball: number, contacts: readonly Contact[], world: World, pocket?: Vector): number {
  const cushions = world
    .walls()
    .filter((wall) => chordOf(wall) > DIAMOND && !(pocket && leadsTo(pocket, wall)))
    .map(({ id }) => id);
  return contacts.filter(
    (contact) => contact.ball === ball && contact.meets === 'cushion' && cushions.includes(contact.other),
  ).length;
}

function missOfRoute(
  { ball, cushions }: Step,
  before: readonly Contact[],
  world: World,
  pocket?: Vector,
): Miss {
  if (cushions === undefined) return undefined;
  const met = cushionsMet(ball, before, world, pocket);
  if (met === cushions) return undefined;
  if (met === 0) return `The ${nameOf(ball)} has to come off a cushion.`;
  if (cushions === 0) return `The ${nameOf(ball)} has to get there without a cushion.`;
  return `The ${nameOf(ball)} came off ${met} cushions, not ${cushions}.`;
}

/** Until the two balls meet, neither may touch another but as the `earlier` steps ask. */
function missOfHit(step: Hit, earlier: readonly Step[], contacts: readonly Contact[], world: World): Miss {
  const { ball, hits } = step;
  const isAsked = (contact: Contact): boolean =>
    earlier.some((other) => 'hits' in other && partnerIn(contact, other.ball) === other.hits);
  for (const [index, contact] of contacts.entries()) {
    const [struck, striker] = [partnerIn(contact, ball), partnerIn(contact, hits)];
    if (struck === hits) return missOfRoute(step, contacts.slice(0, index), world);
    if (isAsked(contact)) continue;
    if (struck !== undefined)
      return `The ${nameOf(ball)} has to hit the ${hits} before the ${nameOf(struck)}.`;
    if (striker !== undefined)
      return `The ${nameOf(ball)} has to hit the ${hits}, but the ${nameOf(striker)} did.`;
  }
  return `The ${nameOf(ball)} has to hit the ${hits}.`;
}

function dropOf(ball: number, contacts: readonly Contact[]): Contact | undefined {
  return contacts.find((contact) => contact.ball === ball && contact.meets === 'pocket');
}

function missOfDrop(step: Drop, contacts: readonly Contact[], world: World): Miss {
  const drop = dropOf(step.ball, contacts);
  if (!drop) return `The ${step.ball} did not drop.`;
  const pocket = world.zones().find(({ id }) => id === drop.other);
  if (step.drops === 'inTarget' && pocket?.label !== MARKS.pocket)
    return `The ${step.ball} dropped in the wrong pocket.`;
  return missOfRoute(step, contacts, world, pocket);
}

function missOfStop(step: Step, contacts: readonly Contact[], world: World): Miss {
  const ball = world.spheres().find(({ label }) => label === labelOfBall(step.ball));
  const ring = world.zones().find(({ label }) => label === MARKS.ring);
  if (!(ball && ring && isInZone(ring, ball.x, ball.y)))
    return `The ${nameOf(step.ball)} has to stop in the ring.`;
  return missOfRoute(step, contacts, world);
}

function missOfShot(steps: readonly Step[], contacts: readonly Contact[], world: World): Miss {
  if ((notesOf(world).game?.shots ?? 0) > 1) return 'A trick has to be made in one shot.';
  if (dropOf(0, contacts)) return 'Scratch: the cue ball dropped.';
  return steps
    .map((step, index) => {
      if ('hits' in step) return missOfHit(step, steps.slice(0, index), contacts, world);
      return 'drops' in step ? missOfDrop(step, contacts, world) : missOfStop(step, contacts, world);
    })
    .find(Boolean);
}

/** Whether a shot has met the goal of the trick with this number. `world` is at rest after it. */
export function judgeTrick(number: number, contacts: readonly Contact[], world: World): Trick {
  const trick = TRICKS.at(number - 1);
  const miss = trick ? missOfShot(trick.steps, contacts, world) : `There is no trick ${number}.`;
  return miss ? { number, isMade: false, miss } : { number, isMade: true };
}
