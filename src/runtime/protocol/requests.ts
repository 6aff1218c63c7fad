import { WORLD_CALLS } from '../../document/commands/commands.ts';
import { PART_MEMBERS } from '../../document/parts/index.ts';
import { KINDS } from '../../scene/kinds.ts';
// What a page's script asks of the world: a member of `World` by name, with its arguments.

/** The readers that fill a typed array, and how many numbers each gives for a sphere. */
export const ARRAY_WIDTHS = { ids: 1, positions: 2, velocities: 2, radii: 1 } as const;
export const PROPERTIES = ['time', 'count'] as const;
export const READERS = [
  ...KINDS,
  'has',
  'get',
  'sphereAt',
  'touching',
  'raycast',
  'measure',
  'toScene',
] as const;
export const WORLD_EDITS = [
  ...(['step', 'stepToCollision', 'configure'] as const),
  ...KINDS.flatMap((kind) => Object.values(PART_MEMBERS[kind])),
  ...(Object.keys(WORLD_CALLS) as (keyof typeof WORLD_CALLS)[]),
];

export type ArrayReader = keyof typeof ARRAY_WIDTHS;
export type WorldEdit = (typeof WORLD_EDITS)[number];

export interface WorldRequest {
  member: ArrayReader | WorldEdit | (typeof PROPERTIES | typeof READERS)[number];
  args: unknown[];
  /** An `out` stays on the page. An empty array of its kind stands for it in `args`, and this is its length. */
  outLength?: number;
}

/** `badInput` marks a CaromError, whose class does not survive the crossing. */
export interface Refusal {
  message: string;
  badInput: boolean;
}

export type Reply = { value: unknown } | Refusal;

export function isWorldEdit(member: WorldRequest['member']): member is WorldEdit {
  return (WORLD_EDITS as readonly string[]).includes(member);
}

/** Whether any of the requests has changed the world. */
export function hasEdited(requests: readonly WorldRequest[], replies: readonly Reply[]): boolean {
  return requests.some(({ member }, at) => isWorldEdit(member) && 'value' in replies[at]);
}
