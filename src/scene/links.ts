import { applyFields } from './check-fields.ts';
import type { WithAnyColor } from './colors.ts';
import { COLOR, LABEL } from './common-fields.ts';
import { CaromError } from './error.ts';
import { type Changes, type Complete, defaultsOf, field } from './field.ts';
import { checkOnTable } from './fit.ts';
import { LIMITS } from './limits.ts';
import type { Table } from './settings.ts';
import type { Vector } from './vector.ts';

export const LINK_KINDS = ['rod', 'string', 'spring'] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

const SPHERE = { type: 'number', whole: true, isSize: true, namesSphere: true, group: 'place' } as const;
const FIXED_END = {
  type: 'number',
  clearable: true,
  unit: 'm',
  group: 'place',
  when: (link: Link): boolean => link.b === undefined,
} as const;
const STRENGTH = {
  type: 'number',
  limits: { min: 0, max: LIMITS.linkStrength },
  isSize: true,
  sparse: true,
} as const;

const isSpring = ({ kind }: Link): boolean => kind === 'spring';

export const LINK_FIELDS = {
  kind: field({ type: 'choice', options: LINK_KINDS, required: true, label: 'Kind' }),
  /** A sphere: its place in a scene's list, or its id in a world. */
  a: field({ ...SPHERE, required: true }),
  /** Another sphere. A link without one ends at the fixed point `x`, `y`. */
  b: field({ ...SPHERE, clearable: true }),
  x: field({ ...FIXED_END, label: 'Fixed end x' }),
  y: field({ ...FIXED_END, label: 'Fixed end y' }),
  /** From centre to centre. A link that gives none, or `null`, takes the present distance. */
  length: field({
    type: 'number',
    clearable: true,
    limits: { min: 0, max: 2 * LIMITS.tableSize.max },
    isSize: true,
    unit: 'm',
    label: 'Length',
    slider: [0, 20],
    group: 'detail',
  }),
  stiffness: field({
    ...STRENGTH,
    default: 100,
    unit: 'N/m',
    label: 'Stiffness',
    slider: [1, 10_000],
    logarithmic: true,
    when: isSpring,
  }),
  damping: field({
    ...STRENGTH,
    default: 0,
    unit: 'N·s/m',
    label: 'Damping',
    slider: [0, 20],
    when: isSpring,
  }),
  /** Anticlockwise about the fixed end. On a pivot it turns the body. */
  motor: field({
    type: 'number',
    clearable: true,
    limits: { min: -LIMITS.spin, max: LIMITS.spin },
    unit: 'rad/s',
    label: 'Motor',
    tooltip: 'Anticlockwise, as seen from above.',
    slider: [-10, 10],
    group: 'detail',
    when: (link: Link): boolean => canHaveMotor(link),
  }),
  /** The most that the motor gives. */
  torque: field({
    ...STRENGTH,
    default: 1000,
    unit: 'N·m',
    label: 'Torque',
    tooltip: 'The most that the motor gives.',
    slider: [1, 100_000],
    logarithmic: true,
    group: 'detail',
    when: (link: Link): boolean => link.motor !== undefined,
  }),
  color: field(COLOR),
  label: field(LABEL),
};

/** A rod, a string or a spring from a sphere's centre to another's, or to a fixed point. */
export interface Link extends Complete<typeof LINK_FIELDS> {
  length: number;
}

export interface LinkState extends Link {
  id: number;
  /** In N, positive when it pulls. A pivot's is the size of its force. */
  tension: number;
}

/** `id` and `tension` are ignored. */
export type LinkInput = Pick<Link, 'kind' | 'a'> & Partial<WithAnyColor<LinkState>>;

/** `b` takes the place of a fixed end, and `x` and `y` the reverse. */
export interface LinkChanges extends Changes<typeof LINK_FIELDS> {
  id?: number;
  tension?: number;
}

/** The spheres that links may name. */
export interface LinkTargets {
  table: Table;
  /** Undefined if there is no such sphere. */
  centreOf(sphere: number): Vector | undefined;
  /** What `a` and `b` have to be, for a refusal. */
  rule: string;
}

export const DEFAULT_LINK: Readonly<Pick<Link, 'stiffness' | 'damping' | 'torque'>> = defaultsOf(LINK_FIELDS);

const CHANGES = { ignored: ['id', 'tension'] };
const NEW = { ...CHANGES, isNew: true };
const NEW_LINK: Partial<Link> = { kind: 'rod', a: 0, ...DEFAULT_LINK };

function canHaveMotor({ kind, b }: Pick<Link, 'kind' | 'b'>): boolean {
  return kind === 'rod' && b === undefined;
}

/** Whether a link pins its sphere's centre to a point. */
export function isPivot({ kind, b, length }: Pick<Link, 'kind'> & Partial<Link>): boolean {
  return kind !== 'spring' && b === undefined && length === 0;
}

/** A copy of a link that names its spheres by other numbers. */
export function renumberedLink<Given extends Pick<Link, 'a' | 'b'>>(
  link: Given,
  numberOf: (sphere: number) => number,
): Given {
  return { ...link, a: numberOf(link.a), ...(link.b !== undefined && { b: numberOf(link.b) }) };
}

function centreOf(link: Link, end: 'a' | 'b', targets: LinkTargets, owner: string): Vector {
  const centre = targets.centreOf(link[end] as number);
  if (centre === undefined) throw new CaromError(`${owner}.${end} must be ${targets.rule}, got ${link[end]}`);
  return centre;
}

function farEndOf(link: Link, targets: LinkTargets, owner: string): Vector {
  const { a, b, x, y } = link;
  if (b !== undefined) {
    if ((x ?? y) !== undefined) throw new CaromError(`${owner} must have b or else x and y, got both`);
    if (b === a) throw new CaromError(`${owner}.b must be another sphere than a, got ${b} for both`);
    return centreOf(link, 'b', targets, owner);
  }
  if ((x ?? y) === undefined) throw new CaromError(`${owner}.b is required, or x and y for a fixed end`);
  if (x === undefined || y === undefined)
    throw new CaromError(`${owner}.${x === undefined ? 'x' : 'y'} is required for a fixed end`);
  checkOnTable(x, targets.table.width, owner, 'x');
  checkOnTable(y, targets.table.height, owner, 'y');
  return { x, y };
}

function checkLink(link: Link, targets: LinkTargets, owner: string): Link {
  const from = centreOf(link, 'a', targets, owner);
  const to = farEndOf(link, targets, owner);
  if (link.motor !== undefined && !canHaveMotor(link)) {
    const found = link.kind === 'rod' ? 'rod between two spheres' : link.kind;
    throw new CaromError(`${owner}.motor is only for a rod to a fixed point, got it on a ${found}`);
  }
  link.length ??= Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
  return link;
}

/** A new link with its defaults filled in. Errors call it `owner`. */
export function validateLink(input: unknown, targets: LinkTargets, owner: string): Link {
  return checkLink(applyFields<Link>(LINK_FIELDS, NEW_LINK, input, owner, NEW), targets, owner);
}

/** What a link becomes after some changes. Its motor goes if it is no longer a rod to a fixed point. */
export function validateLinkChanges(link: Link, changes: unknown, targets: LinkTargets, owner: string): Link {
  const given = applyFields<Link>(LINK_FIELDS, {}, changes, owner, CHANGES);
  const kept = { ...link };
  if (given.b !== undefined) for (const name of ['x', 'y'] as const) delete kept[name];
  if ((given.x ?? given.y) !== undefined) delete kept.b;
  if (!canHaveMotor({ ...kept, ...given })) delete kept.motor;
  return checkLink(applyFields<Link>(LINK_FIELDS, kept, changes, owner, CHANGES), targets, owner);
}
