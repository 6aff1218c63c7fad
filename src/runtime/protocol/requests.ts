// What a page's script asks of the world: a member of `World` by name, with its arguments.

/** The readers that fill a typed array, and how many numbers each gives for a sphere. */
export const ARRAY_WIDTHS = { ids: 1, positions: 2, velocities: 2, radii: 1 } as const;
export const PROPERTIES = ['time', 'count'] as const;
export const READERS = ['get', 'spheres', 'sphereAt', 'walls', 'zones', 'measure', 'toScene'] as const;
export const EDITORS = [
  'step',
  'stepToCollision',
  'add',
  'remove',
  'set',
  'applyImpulse',
  'setVelocities',
  'burst',
  'configure',
  'grab',
  'drag',
  'release',
  'addWall',
  'setWall',
  'removeWall',
  'grabWall',
  'dragWall',
  'releaseWall',
  'addZone',
  'setZone',
  'removeZone',
] as const;

export type ArrayReader = keyof typeof ARRAY_WIDTHS;
export type Editor = (typeof EDITORS)[number];

export interface WorldRequest {
  member: ArrayReader | Editor | (typeof PROPERTIES | typeof READERS)[number];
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

export function isEditor(member: WorldRequest['member']): member is Editor {
  return (EDITORS as readonly string[]).includes(member);
}

/** Whether any of the requests has changed the world. */
export function hasEdited(requests: readonly WorldRequest[], replies: readonly Reply[]): boolean {
  return requests.some(({ member }, at) => isEditor(member) && 'value' in replies[at]);
}
