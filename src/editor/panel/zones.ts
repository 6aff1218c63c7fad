import { fromPolar, type Polar, toPolar, wrapAngle } from '../../formats/polar.ts';
import { FIELDS } from '../../scene/kinds.ts';
import { LIMITS } from '../../scene/limits.ts';
import { reachOf, zoneNames } from '../../scene/parts.ts';
import { between, check } from '../../scene/schema.ts';
import type { SourceSphere, Zone, ZoneChanges, ZoneState } from '../../scene/types.ts';
import { MODE_COLORS } from '../../view/theme/palette.ts';
import type { Binding, Controls } from '../fields/controls.ts';
import { PartFields } from '../fields/part-fields.ts';
import { usualSource } from '../parts/zone-defaults.ts';
import { type Shape, shapeOf, sizeOf } from '../parts/zone-shapes.ts';
import type { EditorState } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';
import { addSphereMaterial, addSpin } from './materials.ts';
import { addRemoveButton, type NamedPart, selectedParts } from './parts-folder.ts';

type SphereFields = PartFields<SourceSphere, ZoneChanges['sphere']>;

export const ZONE_KINDS = { Source: 'source', Pocket: 'pocket', Counter: 'counter' } as const;
const SHAPES = { Circle: 'circle', Rectangle: 'rectangle' } as const;

function addKindAndShape<Part extends Zone>(fields: PartFields<Part, ZoneChanges>): void {
  const { folder, parts } = fields;
  const kind = fields.bind<Zone['kind']>({
    read: (zone) => zone.kind,
    write: (chosen, zone, { status }) => ({
      kind: chosen,
      ...(chosen === 'source' && !zone.sphere && status && usualSource(status)),
    }),
  });
  folder.choice('Kind', ZONE_KINDS, kind);
  const shape = fields.bind<Shape>({
    read: shapeOf,
    write: (chosen, zone) =>
      chosen === shapeOf(zone) ? {} : sizeOf(chosen, Math.min(reachOf(zone).x, reachOf(zone).y)),
  });
  folder.choice('Shape', SHAPES, shape);
  const chart = folder.toggle('Chart the counts', {
    read: ({ instruments }) => instruments.countChart,
    write: (countChart) => folder.editor.setInstruments({ countChart }),
  });
  folder.showWhile((state) => parts.list(state).some((zone) => zone.kind !== 'source'), chart);
  folder.note((state) =>
    parts.list(state).some((zone) => zone.kind === 'counter')
      ? 'A counter counts the spheres that are inside it now.'
      : undefined,
  );
}

function addSpeedAndAngle(fields: SphereFields): void {
  // Spheres at rest have no direction, so the last one that was given waits here for a speed.
  let restingAngle = 0;
  const velocityOf = ({ vx, vy }: SourceSphere): Polar =>
    vx === 0 && vy === 0 ? { size: 0, angle: restingAngle } : toPolar({ x: vx, y: vy });
  const bind = (key: keyof Polar): Binding<number> =>
    fields.bind<number>({
      // To twelve digits, so that sources with one speed are not told apart by rounding.
      read: (sphere) => Number(velocityOf(sphere)[key].toPrecision(12)),
      write(value, sphere) {
        if (key === 'size') check(between(0, LIMITS.speed), value, 'Speed');
        const velocity = { ...velocityOf(sphere), [key]: value };
        restingAngle = wrapAngle(velocity.angle);
        const { x, y } = fromPolar(velocity);
        return { vx: x, vy: y };
      },
    });
  const { folder } = fields;
  folder.number('Speed (m/s)', { slider: [0, 20], ...bind('size') });
  folder.number('Angle (°)', { slider: [-180, 180], tooltip: 'Anticlockwise from +x.', ...bind('angle') });
  fields.skip('vx', 'vy');
}

/** Why the first of these sources to fall behind its rate does so. A source that a tool has yet to make has no id. */
function shortfallNote(zones: readonly Partial<ZoneState>[], { status }: EditorState): string | undefined {
  const shortfall = status?.shortfalls.find(({ id }) => zones.some((zone) => zone.id === id));
  if (!shortfall) return undefined;
  if (shortfall.cause === 'limit') return 'It waits while the table holds as many spheres as its Limit.';
  if (shortfall.rate === 0) return 'It has no room for another sphere.';
  const rate = formatNumber(Number(shortfall.rate.toPrecision(2)));
  return `It has no room for more than about ${rate} a second. Make it larger, or its spheres smaller or faster.`;
}

/** What a zone does, wherever it lies. The Zone tool has these too. Returns the fields of a source's spheres. */
export function addZoneTraits<Part extends Zone>(fields: PartFields<Part, ZoneChanges>): SphereFields {
  addKindAndShape(fields);
  fields.addRest('trait');
  fields.folder
    .note((state) => shortfallNote(fields.parts.list(state), state))
    .classList.add('carom-shortfall');
  const spheres: SphereFields = fields.within('sphere');
  addSpeedAndAngle(spheres);
  spheres.add('radius', { label: 'Sphere radius', slider: [0.02, 1] });
  for (const name of ['mass', 'mode'] as const) spheres.add(name);
  addSphereMaterial(spheres);
  addSpin(spheres);
  spheres.addRest('trait', 'motion');
  spheres.addColor('Colour by mode', ({ mode }) => MODE_COLORS[mode]);
  return spheres;
}

export function addZoneFields(folder: Controls): void {
  const fields = new PartFields(folder, FIELDS.zones, selectedParts(folder.editor, 'zones'));
  const spheres = addZoneTraits(fields);
  fields.addRest('place', 'detail');
  spheres.add('label', { label: 'Sphere label' });
  spheres.addRest('detail');
  addRemoveButton(folder, 'zones');
}

export function nameZones({ zones }: EditorState): NamedPart[] {
  return zoneNames(zones).map((name, at) => ({ ...zones[at], name }));
}
