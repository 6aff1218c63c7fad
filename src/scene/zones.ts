import { applyFields } from './check-fields.ts';
import type { WithAnyColor } from './colors.ts';
import { LABEL, POSITION } from './common-fields.ts';
import { CaromError } from './error.ts';
import { type Changes, type Complete, defaultsOf, field, nested } from './field.ts';
import { checkFit, checkOnTable } from './fit.ts';
import { LIMITS } from './limits.ts';
import type { Table } from './settings.ts';
import { impliedMode, SOURCE_SPHERE_FIELDS, type SourceSphere } from './spheres.ts';

const ZONE_KINDS = ['pocket', 'counter', 'source'] as const;
export type ZoneKind = (typeof ZONE_KINDS)[number];

const SIZE = { type: 'number', limits: LIMITS.tableSize, isSize: true, unit: 'm', group: 'detail' } as const;

export const ZONE_FIELDS = {
  kind: field({ type: 'choice', options: ZONE_KINDS, required: true }),
  x: field({ ...POSITION, label: 'Position x' }),
  y: field({ ...POSITION, label: 'Position y' }),
  radius: field({ ...SIZE, label: 'Radius' }),
  width: field({ ...SIZE, label: 'Width' }),
  height: field({ ...SIZE, label: 'Height' }),
  /** Spheres a second. Only a source has `rate`, `limit` and `sphere`. */
  rate: field({
    type: 'number',
    limits: { min: 0, max: LIMITS.rate },
    unit: 'per s',
    label: 'Rate',
    slider: [0.5, 1000],
    logarithmic: true,
  }),
  /** A source waits while the table holds this many spheres. */
  limit: field({
    type: 'number',
    whole: true,
    limits: { min: 0, max: LIMITS.spheres },
    label: 'Limit',
    tooltip: 'It waits while the table holds this many spheres.',
    slider: [1, 20_000],
    logarithmic: true,
  }),
  sphere: nested<SourceSphere, 'optional'>(SOURCE_SPHERE_FIELDS),
  label: field(LABEL),
  /** The spheres that the zone has removed or added so far. A scene leaves out 0, and a counter's. */
  count: field({ type: 'number', whole: true, isSize: true, group: 'total' }),
};

/** A circle, with `radius`, or a rectangle, with `width` and `height`, about its middle. */
export interface Zone extends Complete<typeof ZONE_FIELDS> {}

export interface ZoneState extends Zone {
  id: number;
  /** For a counter, the free spheres whose centres are inside now. */
  count: number;
}

/** `id` is ignored, and so is `count` outside a scene. */
export type ZoneInput = Pick<Zone, 'kind' | 'x' | 'y'> &
  Partial<Omit<ZoneState, 'sphere'>> & { sphere?: Partial<WithAnyColor<SourceSphere>> };

/** `radius` makes a rectangle a circle, and `width` and `height` the reverse. `sphere` changes field by field. */
export interface ZoneChanges extends Omit<Changes<typeof ZONE_FIELDS>, 'sphere'> {
  id?: number;
  sphere?: Changes<typeof SOURCE_SPHERE_FIELDS>;
}

export const DEFAULT_SOURCE_SPHERE: Readonly<SourceSphere> = defaultsOf(SOURCE_SPHERE_FIELDS);

const SOURCE_FIELDS = ['rate', 'limit', 'sphere'] as const;
const DEFAULT_SOURCE_LIMIT = 5000;

function checkOutline({ radius, width, height }: Zone, owner: string): void {
  if (radius !== undefined && (width ?? height) !== undefined) {
    throw new CaromError(`${owner} must have a radius or a width and a height, got both`);
  }
  if (radius !== undefined || (width !== undefined && height !== undefined)) return;
  if ((width ?? height) === undefined)
    throw new CaromError(`${owner}.radius is required, or width and height`);
  throw new CaromError(`${owner}.${width === undefined ? 'width' : 'height'} is required for a rectangle`);
}

/** A zone of another shape or kind keeps nothing that belongs to the old one. */
function keptThrough(zone: Partial<Zone>, changes: Partial<Zone>): Partial<Zone> {
  const kept = { ...zone };
  if ((changes.width ?? changes.height) !== undefined) delete kept.radius;
  if (changes.radius !== undefined) for (const name of ['width', 'height'] as const) delete kept[name];
  if (changes.kind !== undefined && changes.kind !== zone.kind) {
    for (const name of SOURCE_FIELDS) delete kept[name];
  }
  return kept;
}

/** `base` is undefined for a new zone. */
function applyToZone(
  base: Zone | undefined,
  input: unknown,
  table: Table,
  owner: string,
  version?: number,
): Zone {
  const options = { ignored: ['id'], isNew: !base };
  const kept = keptThrough(base ?? {}, applyFields<Zone>(ZONE_FIELDS, {}, input, owner, options));
  const zone = applyFields<Zone>(ZONE_FIELDS, kept, input, owner, options);
  checkOnTable(zone.x, table.width, owner, 'x');
  checkOnTable(zone.y, table.height, owner, 'y');
  checkOutline(zone, owner);
  if (zone.kind === 'counter') delete zone.count;
  if (zone.kind !== 'source') {
    const stray = SOURCE_FIELDS.find((name) => zone[name] !== undefined);
    if (stray) throw new CaromError(`${owner}.${stray} is only for a source, got it on a ${zone.kind}`);
    return zone;
  }
  if (zone.rate === undefined) throw new CaromError(`${owner}.rate is required for a source`);
  const sphere = {
    ...DEFAULT_SOURCE_SPHERE,
    mode: impliedMode(zone.sphere?.restitution, version),
    ...zone.sphere,
  };
  checkFit(sphere.radius, table, `${owner}.sphere`);
  return { ...zone, limit: zone.limit ?? DEFAULT_SOURCE_LIMIT, sphere };
}

/** A new zone with its defaults filled in. Errors call it `owner`. */
export function validateZone(input: unknown, table: Table, owner: string, version?: number): Zone {
  return applyToZone(undefined, input, table, owner, version);
}

/** What a zone becomes after some changes. */
export function validateZoneChanges(zone: Zone, changes: unknown, table: Table, owner: string): Zone {
  return applyToZone(zone, changes, table, owner);
}
