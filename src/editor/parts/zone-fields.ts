import type { Polar } from '../../formats/polar.ts';
import { fromPolar, toPolar, wrapAngle } from '../../formats/polar.ts';
import { LIMITS } from '../../scene/limits.ts';
import { reachOf } from '../../scene/parts.ts';
import { between, check } from '../../scene/schema.ts';
import { MODES, type SourceSphere, type Zone, type ZoneChanges } from '../../scene/types.ts';
import { MODE_COLORS } from '../../view/theme/palette.ts';
import type { Field, PartFields } from '../fields/part-fields.ts';
import type { EditorState } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';
import { usualSource } from './zone-defaults.ts';
import { type Shape, shapeOf, sizeOf } from './zone-shapes.ts';

type Fields = PartFields<Zone, ZoneChanges>;

export const ZONE_KINDS = { Source: 'source', Pocket: 'pocket', Counter: 'counter' } as const;
const SHAPES = { Circle: 'circle', Rectangle: 'rectangle' } as const;

function field(
  key: 'x' | 'y' | 'radius' | 'width' | 'height' | 'rate' | 'limit',
): Field<Zone, ZoneChanges, number> {
  return { read: (zone) => zone[key], write: (value) => ({ [key]: value }) };
}

function trait<Key extends 'mode' | 'radius' | 'mass' | 'restitution'>(
  key: Key,
): Field<Zone, ZoneChanges, SourceSphere[Key]> {
  return { read: ({ sphere }) => sphere?.[key], write: (value) => ({ sphere: { [key]: value } }) };
}

export function addZoneTraits(fields: Fields): void {
  const { folder, parts } = fields;
  fields.choice<Zone['kind']>('Kind', ZONE_KINDS, {
    read: ({ kind }) => kind,
    write: (kind, zone, { status }) => ({
      kind,
      ...(kind === 'source' && !zone.sphere && status && usualSource(status)),
    }),
  });
  fields.choice<Shape>('Shape', SHAPES, {
    read: shapeOf,
    write: (shape, zone) =>
      shape === shapeOf(zone) ? {} : sizeOf(shape, Math.min(reachOf(zone).x, reachOf(zone).y)),
  });
  const chart = folder.toggle('Chart the counts', {
    read: ({ instruments }) => instruments.countChart,
    write: (countChart) => folder.editor.setInstruments({ countChart }),
  });
  folder.showWhile((state) => parts.list(state).some(({ kind }) => kind !== 'source'), chart);
  folder.note((state) =>
    parts.list(state).some(({ kind }) => kind === 'counter')
      ? 'A counter counts the spheres that are inside it now.'
      : undefined,
  );
}

/** What only a zone on the table has. */
export function addZonePlace(fields: Fields): void {
  fields.number('Position x (m)', { ...field('x'), isOwn: true });
  fields.number('Position y (m)', { ...field('y'), isOwn: true });
  fields.number('Radius (m)', field('radius'));
  fields.number('Width (m)', field('width'));
  fields.number('Height (m)', field('height'));
  fields.text('Label', { read: ({ label }) => label ?? '', write: (label) => ({ label }) });
}

function addVelocity(fields: Fields): void {
  // Spheres at rest have no direction, so the last one waits here for a speed.
  let restingAngle = 0;
  const velocityOf = ({ vx, vy }: SourceSphere): Polar =>
    vx === 0 && vy === 0 ? { size: 0, angle: restingAngle } : toPolar({ x: vx, y: vy });
  const part = (key: keyof Polar): Field<Zone, ZoneChanges, number> => ({
    // To twelve digits, so that sources with one speed are not told apart by rounding.
    read: ({ sphere }) => sphere && Number(velocityOf(sphere)[key].toPrecision(12)),
    write(value, { sphere }) {
      if (key === 'size') check(between(0, LIMITS.speed), value, 'Speed');
      const velocity = { ...velocityOf(sphere as SourceSphere), [key]: value };
      restingAngle = wrapAngle(velocity.angle);
      const { x, y } = fromPolar(velocity);
      return { sphere: { vx: x, vy: y } };
    },
  });
  fields.number('Speed (m/s)', { slider: [0, 20], ...part('size') });
  fields.number('Angle (°)', { slider: [-180, 180], ...part('angle') }).domElement.title =
    'Anticlockwise from +x.';
}

/** Why the first of these sources to fall behind its rate does. One that a tool has yet to make has no id. */
function shortfallNote(
  zones: readonly (Zone & { id?: number })[],
  { status }: EditorState,
): string | undefined {
  const shortfall = status?.shortfalls.find(({ id }) => zones.some((zone) => zone.id === id));
  if (!shortfall) return undefined;
  if (shortfall.cause === 'limit') return 'It waits while the table holds as many spheres as its Limit.';
  if (shortfall.rate === 0) return 'It has no room for another sphere.';
  const rate = formatNumber(Number(shortfall.rate.toPrecision(2)));
  return `It has no room for more than about ${rate} a second. Make it larger, or its spheres smaller or faster.`;
}

export function addSourceFields(fields: Fields): void {
  fields.number('Rate (per s)', { slider: [0.5, 1000], logarithmic: true, ...field('rate') });
  const limit = fields.number('Limit', {
    slider: [1, 20_000],
    logarithmic: true,
    whole: true,
    ...field('limit'),
  });
  limit.domElement.title = 'It waits while the table holds this many spheres.';
  fields.folder
    .note((state) => shortfallNote(fields.parts.list(state), state))
    .classList.add('carom-shortfall');
  addVelocity(fields);
  fields.number('Sphere radius (m)', { slider: [0.02, 1], logarithmic: true, ...trait('radius') });
  fields.number('Mass (kg)', { slider: [0.1, 1000], logarithmic: true, ...trait('mass') });
  fields.choice('Mode', MODES, trait('mode'));
  fields.number('Restitution', {
    slider: [0, 1],
    ...trait('restitution'),
    read: ({ sphere }) => (sphere?.mode === 'inelastic' ? sphere.restitution : undefined),
  });
  fields.color('Colour by mode', {
    own: ({ sphere }) => sphere?.color,
    plain: ({ sphere }) => sphere && MODE_COLORS[sphere.mode],
    write: (color) => ({ sphere: { color } }),
  });
}
