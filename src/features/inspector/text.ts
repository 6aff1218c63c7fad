import { formatAngle, formatNumber } from '../../editor/text/format.ts';
import { quoted, sphereName } from '../../editor/text/names.ts';
import { withoutNoise } from '../../formats/numbers.ts';
import { toPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { dot, magnitude, plus, sumOver, ZERO } from '../../scene/vector.ts';
import type { Motion } from './bodies.ts';
import type { HitReport, Inspection, Party, StruckWall } from './worker.ts';

export const QUANTITIES = {
  velocity: 'Velocity (m/s)',
  speed: 'Speed (m/s)',
  angle: 'Angle',
  momentum: 'Momentum (kg·m/s)',
  energy: 'Energy (J)',
  spin: 'Spin (rad/s)',
  angularMomentum: 'L at contact (kg·m²/s)',
} as const;

/** A quantity with its unit, and its values before and after the hit. */
export type Row = [label: string, before: string, after: string];

export interface Section {
  name: string;
  /** The mass with its unit. Empty for the two together. */
  mass: string;
  /** Null for a piston, and for the two together. */
  sphereId: number | null;
  rows: Row[];
}

const OUTSIDERS = {
  rail: 'The rail takes the difference in momentum.',
  wall: 'What it hits stands still, and takes the difference in momentum.',
  track: 'The piston slides only one way, and its track takes the difference in momentum.',
  peg: 'The peg takes the difference in momentum.',
  tie: 'More hits came at this very instant, and all were resolved together. The numbers after it take in the others too.',
  hand: 'The hand takes the difference in momentum.',
  cloth: 'The cloth takes the difference in momentum.',
  link: 'Links take the difference in momentum.',
};

/** The sphere whose colour and tag stand for a party. */
export const namesakeOf = ({ id, labelled }: Party): number => labelled?.[0]?.id ?? id;

/** A cluster goes by its one or two labels, or else by the member that was hit. */
function partyName(party: Party): string {
  const labels = [...new Set(party.labelled?.map(({ label }) => label))];
  if (labels.length === 1 || labels.length === 2) return labels.join(' + ');
  return party.labelled ? `${sphereName(party)}’s cluster` : sphereName(party);
}

function formatVector({ x, y }: Vector, scale = Math.hypot(x, y)): string {
  return `(${formatNumber(withoutNoise(x, scale))}, ${formatNumber(withoutNoise(y, scale))})`;
}

function velocityRows(before: Vector, after: Vector): Row[] {
  const scale = magnitude(before) + magnitude(after);
  const speedOf = (velocity: Vector): number => withoutNoise(magnitude(velocity), scale);
  // A sphere at rest has no angle.
  const angleOf = (velocity: Vector): string =>
    speedOf(velocity) === 0 ? '–' : formatAngle(toPolar(velocity).angle);
  return [
    [QUANTITIES.velocity, formatVector(before, scale), formatVector(after, scale)],
    [QUANTITIES.speed, formatNumber(speedOf(before)), formatNumber(speedOf(after))],
    [QUANTITIES.angle, angleOf(before), angleOf(after)],
  ];
}

/** Whether the hit has spin or friction to show. */
export function hasSpin({ parties, frictionImpulse }: HitReport): boolean {
  return frictionImpulse > 0 || parties.some(({ before, after }) => before.spinEnergy + after.spinEnergy > 0);
}

/** The size beside which a change in a party's angular momentum is only rounding. */
function angularScale({ radius, before }: Party, impulse: number): number {
  return radius * (magnitude(before.momentum) + impulse) + Math.abs(before.angularMomentum);
}

/** The parties' summed angular momentum about the point of contact. */
function angularRow(parties: Party[], impulse: number): Row {
  const scale = sumOver(parties, (party) => angularScale(party, impulse));
  const sumAt = (when: 'before' | 'after'): string =>
    formatNumber(
      withoutNoise(
        sumOver(parties, (party) => party[when].angularMomentum),
        scale,
      ),
    );
  return [QUANTITIES.angularMomentum, sumAt('before'), sumAt('after')];
}

/** A spin about the upright axis alone is one number, and any other is (x, y, upright). */
function spinRows(party: Party, impulse: number): Row[] {
  const { before, after } = party;
  const scale = Math.hypot(...before.spin, ...after.spin);
  const isUpright = [before, after].every(({ spin: [x, y] }) => x === 0 && y === 0);
  const spinOf = ({ spin }: Motion): string => {
    const parts = spin.map((part) => formatNumber(withoutNoise(part, scale)));
    return isUpright ? parts[2] : `(${parts.join(', ')})`;
  };
  return [[QUANTITIES.spin, spinOf(before), spinOf(after)], angularRow([party], impulse)];
}

type Amounts = Pick<Motion, 'momentum' | 'energy'>;

function amountRows(before: Amounts, after: Amounts, impulse: number): Row[] {
  const scale = magnitude(before.momentum) + impulse;
  const energyOf = ({ energy }: Amounts): string =>
    formatNumber(withoutNoise(energy, before.energy + after.energy));
  return [
    [QUANTITIES.momentum, formatVector(before.momentum, scale), formatVector(after.momentum, scale)],
    [QUANTITIES.energy, energyOf(before), energyOf(after)],
  ];
}

function total(parties: Party[], when: 'before' | 'after'): Amounts {
  const momentum = parties.reduce((sum, party) => plus(sum, party[when].momentum), ZERO);
  return { momentum, energy: sumOver(parties, (party) => party[when].energy) };
}

/** The numbers of each party that moves, and those of both together. */
export function sectionsOf(hit: HitReport): Section[] {
  const { parties, impulse } = hit;
  const sections = parties.flatMap((party): Section[] => {
    const { mass, fixed, label, isPiston, before, after } = party;
    const name = isPiston ? label || 'Piston' : partyName(party);
    const rows = [...velocityRows(before.velocity, after.velocity), ...amountRows(before, after, impulse)];
    if (hasSpin(hit) && !isPiston) rows.push(...spinRows(party, impulse));
    return fixed
      ? []
      : [{ name, mass: `${formatNumber(mass)} kg`, sphereId: isPiston ? null : namesakeOf(party), rows }];
  });
  if (sections.length < 2) return sections;
  const rows = amountRows(total(parties, 'before'), total(parties, 'after'), impulse);
  if (hasSpin(hit) && !parties.some(({ isPiston }) => isPiston)) rows.push(angularRow(parties, impulse));
  return [...sections, { name: 'Together', mass: '', sphereId: null, rows }];
}

/** Whether the rules made or destroyed momentum, with nothing else there to account for it. */
export function breaksConservation({ outsider, momentumChange, rules }: HitReport): boolean {
  return rules === 'classic' && outsider === null && magnitude(momentumChange) > 0;
}

/** How a piston heats or cools a gas, one hit at a time. */
function workOf({ parties: [sphere, piston], normal }: HitReport): string {
  if (!piston?.isPiston) return '';
  const gain = withoutNoise(sphere.after.energy - sphere.before.energy, sphere.before.energy);
  const away = dot(piston.before.velocity, normal);
  const way = away === 0 ? 'at rest' : away < 0 ? 'coming closer' : 'moving away';
  const outcome =
    gain === 0 ? 'keeps its energy' : `${gain > 0 ? 'gains' : 'loses'} ${formatNumber(Math.abs(gain))} J`;
  const yields = away < 0 && gain < 0 ? ' but gives way' : '';
  return ` The piston was ${way}${yields}, and ${partyName(sphere)} ${outcome}.`;
}

/** What the hit has done to the turning of rough spheres and clusters. It acts at the point of contact, so it has no moment about that. */
function turningOf({ parties, impulse, frictionImpulse }: HitReport): string {
  const clusterTurns = parties.some(
    ({ labelled, before, after }) => labelled && before.spinEnergy + after.spinEnergy > 0,
  );
  if (frictionImpulse === 0 && !clusterTurns) return '';
  const spheres = parties.filter(({ fixed, isPiston }) => !fixed && !isPiston);
  const [before, after] = (['before', 'after'] as const).map((when) =>
    sumOver(spheres, (sphere) => sphere[when].spinEnergy),
  );
  const [from, to] = [before, after].map((energy) => formatNumber(withoutNoise(energy, before + after)));
  const isKept = spheres.every(
    (sphere) =>
      withoutNoise(
        sphere.after.angularMomentum - sphere.before.angularMomentum,
        angularScale(sphere, impulse),
      ) === 0,
  );
  const kept = isKept ? ' Angular momentum about the point of contact is conserved.' : '';
  return ` The part in turning goes from ${from} to ${to} J.${kept}`;
}

/** What became of momentum and energy. */
export function verdictOf(hit: HitReport): string {
  const [before, after] = [total(hit.parties, 'before'), total(hit.parties, 'after')];
  const gain = withoutNoise(after.energy - before.energy, before.energy);
  const kinetic =
    gain === 0
      ? 'Kinetic energy is conserved.'
      : `${formatNumber(Math.abs(gain))} J of kinetic energy is ${gain > 0 ? 'gained' : 'lost'}.`;
  const energy = kinetic + turningOf(hit);
  if (hit.outsider === 'tie') return OUTSIDERS.tie;
  if (hit.outsider) return `${OUTSIDERS[hit.outsider]} ${energy}${workOf(hit)}`;
  if (!breaksConservation(hit)) return `Momentum is conserved. ${energy}${workOf(hit)}`;
  const way = magnitude(after.momentum) < magnitude(before.momentum) ? 'lost' : 'gained';
  const amount = formatNumber(magnitude(hit.momentumChange));
  return `Under classic rules, ${amount} kg·m/s of momentum is ${way}: a change of ${formatVector(hit.momentumChange)}. ${energy}`;
}

function nameOf({ kind, label, isAtEnd }: StruckWall): string {
  const article = label ? 'the' : kind === 'arc' ? 'an' : 'a';
  return `${isAtEnd ? 'the round end of ' : ''}${article} ${kind}${quoted(label)}`;
}

/** What happened and when, or why nothing did. */
export function summaryOf(inspection: Inspection): string {
  if ('pocketedAt' in inspection)
    return `A sphere is hit at ${inspection.pocketedAt.toFixed(3)} s, and leaves the table at that same instant.`;
  if (inspection.hit === null) {
    const { atRest, pocketed, searchedSeconds } = inspection;
    const leave = `${pocketed === 1 ? 'one sphere leaves' : `${pocketed} spheres leave`} the table`;
    if (!atRest)
      return `No collision comes in the next ${formatNumber(searchedSeconds)} s${pocketed > 0 ? `, in which ${leave}` : ''}.`;
    return pocketed > 0
      ? `No collision is coming: ${leave} first, and then nothing moves.`
      : 'No collision is coming: the table is at rest, or comes to rest first.';
  }
  const { parties, struck, time, impulse, frictionImpulse, normal } = inspection.hit;
  const friction =
    frictionImpulse > 0 ? ` along the normal, and ${formatNumber(frictionImpulse)} N·s of friction` : '';
  const names = parties.map((party) => (party.fixed ? party.label || 'a peg' : partyName(party)));
  const [first, second = 'a rail'] = parties[0].fixed ? names.reverse() : names;
  const radial = struck?.kind === 'arc' && !struck.isAtEnd ? ', along the arc’s radius' : '';
  return `${first} meets ${struck ? nameOf(struck) : second} at ${time.toFixed(3)} s, with an impulse of ${formatNumber(impulse)} N·s${friction}. The normal is ${formatVector(normal)}${radial}.`;
}
