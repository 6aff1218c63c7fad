import { isGate, isPiston } from '../../scene/parts.ts';
import type { Wall, WallChanges } from '../../scene/types.ts';
import type { Field, PartFields } from '../fields/part-fields.ts';
import { ENDS } from './wall-shapes.ts';
import { kindOf } from './walls.ts';

type Fields = PartFields<Wall, WallChanges>;
type Kind = ReturnType<typeof kindOf>;

/** What the picker shows for a wall with no colour of its own. */
const WOOD = '#7a4a2b';
export const WALL_KINDS: Record<string, WallChanges> = {
  Wall: { role: null, open: false, fixed: true },
  Gate: { role: 'gate', fixed: true },
  Piston: { role: 'piston', open: false, fixed: true, bulge: 0 },
};

function field<Key extends keyof Wall & keyof WallChanges>(
  key: Key,
  applies: (wall: Wall) => boolean = () => true,
): Field<Wall, WallChanges, Required<Wall>[Key]> {
  return {
    read: (wall) => (applies(wall) ? (wall as Required<Wall>)[key] : undefined),
    write: (value) => ({ [key]: value }),
  };
}

/** What a wall is made of, wherever it stands. */
export function addWallTraits(fields: Fields): void {
  fields.choice('Kind', Object.keys(WALL_KINDS) as Kind[], {
    read: kindOf,
    write: (kind) => WALL_KINDS[kind],
  });
  const locked = fields.toggle('Locked', field('fixed', isPiston));
  locked.domElement.title = 'A locked piston moves only under the hand.';
  fields.toggle('Open', field('open', isGate));
  fields.number('Mass (kg)', { slider: [1, 10_000], logarithmic: true, ...field('mass', isPiston) });
  fields.number('Thickness (m)', { slider: [0, 2], ...field('thickness') });
  fields.number('Restitution', {
    slider: [0, 1],
    ...field('restitution'),
    read: (wall, { status }) => wall.restitution ?? status?.settings.table.restitution,
  });
  fields.color('Plain colour', {
    own: ({ color }) => color,
    plain: () => WOOD,
    write: (color) => ({ color }),
  });
}

/** The rest, which only a wall on the table has. */
export function addWallPlace(fields: Fields): void {
  fields.number('Bulge', { slider: [-1, 1], ...field('bulge', (wall) => !isPiston(wall)) });
  for (const end of ENDS) {
    for (const axis of ['x', 'y'] as const)
      fields.number(`End ${end} ${axis} (m)`, { ...field(`${axis}${end}`), isOwn: true });
  }
  for (const axis of ['x', 'y'] as const) {
    const slides = (wall: Wall): boolean =>
      !wall.fixed && (axis === 'x' ? wall.y1 !== wall.y2 : wall.x1 !== wall.x2);
    fields.number(`Velocity ${axis} (m/s)`, { ...field(`v${axis}`, slides), isOwn: true });
  }
  fields.text('Label', { read: ({ label }) => label ?? '', write: (label) => ({ label }) });
}
