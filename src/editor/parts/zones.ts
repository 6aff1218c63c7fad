import { setPart } from '../../document/commands/part-commands.ts';
import { stepped } from '../../document/placing/points.ts';
import { fromPolar, toPolar } from '../../formats/polar.ts';
import { CORNERS, reachOf } from '../../scene/parts.ts';
import type { Table, Vector, ZoneState } from '../../scene/types.ts';
import { distance, minus, plus } from '../../scene/vector.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Look, Sketch } from '../display/sketch.ts';
import { ontoTable } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { capitalize, describePlace, formatNumber, formatPolar, roundUp } from '../text/format.ts';
import type { Handle, PartKind, Reshaping } from './part-kind.ts';
import { ANGLE_STEP, CLAIM, SMALLEST_DRAWN, saySelected, touchTest } from './part-kind.ts';
import { distanceToEdge, EDGES, type Outline, pointAt, resized } from './zone-shapes.ts';

/** CSS pixels from a source's edge to the handle for its velocity, at rest. */
const ARROW_CLEARANCE = 34;
/** The share of the table's shorter side that a source's arrow is long at most. */
const LONGEST_ARROW = 0.25;

export function measureZone({ radius, width = 0, height = 0 }: Outline): string {
  if (radius !== undefined) return `Radius ${formatNumber(radius)} m`;
  return `${formatNumber(width)} × ${formatNumber(height)} m`;
}

export function drawZone(sketch: Sketch, zone: Outline, look: Look = 'body'): void {
  if (zone.radius !== undefined) sketch.circle(zone, zone.radius, look);
  else sketch.rectangle(plus(zone, reachOf(zone), -1), plus(zone, reachOf(zone)), look);
}

export function isTooThin(zone: Outline, { metresPerPixel }: ToolPoint): boolean {
  const { x, y } = reachOf(zone);
  return 2 * Math.min(x, y) < SMALLEST_DRAWN * metresPerPixel;
}

/** A source has a handle at the tip of an arrow. The arrow is as long as the speed, plus a stub that keeps the handle clear of the others. */
function velocityHandles(zone: ZoneState, table: Table, metresPerPixel: number): Handle[] {
  if (!zone.sphere) return [];
  const { size, angle } = toPolar({ x: zone.sphere.vx, y: zone.sphere.vy });
  const reach = reachOf(zone);
  const stub = Math.min(reach.x, reach.y) + ARROW_CLEARANCE * metresPerPixel;
  const speedPerMetre = roundUp(Math.max(1, size / (LONGEST_ARROW * Math.min(table.width, table.height))));
  const tipOf = (speed: number, angle: number): Vector =>
    plus(zone, fromPolar({ size: stub + speed / speedPerMetre, angle }));
  const pull = ({ raw, shift }: ToolPoint): Reshaping => {
    const pulled = toPolar(minus(raw, zone));
    const speed = Number((Math.max(0, pulled.size - stub) * speedPerMetre).toPrecision(2));
    const step = shift ? ANGLE_STEP : 1;
    const heading = step * Math.round(pulled.angle / step);
    const velocity = fromPolar({ size: speed, angle: heading });
    const changes = { sphere: { vx: velocity.x, vy: velocity.y } };
    const at = tipOf(speed, heading);
    return {
      commands: [setPart('zones', zone.id, changes)],
      draw: (sketch) => sketch.arrow(zone, at),
      text: formatPolar(velocity),
      at,
    };
  };
  return [{ at: tipOf(size, angle), tail: zone, hint: 'Drag to set the velocity of its spheres', pull }];
}

/** `sides` are the places that resize the zone, from `EDGES` and `CORNERS`. */
export function zoneHandles(
  zone: ZoneState,
  sides: readonly Vector[],
  table: Table,
  metresPerPixel: number,
): Handle[] {
  const reshaping = (changes: Outline, text: string, at: Vector): Reshaping => ({
    commands: [setPart('zones', zone.id, changes)],
    draw: (sketch) => drawZone(sketch, { ...zone, ...changes }),
    text,
    at,
  });
  const move: Handle = {
    at: zone,
    hint: 'Drag to move the zone',
    pull: ({ x, y }) => reshaping({ x, y }, `At ${formatNumber(x)}, ${formatNumber(y)} m`, { x, y }),
  };
  const resize = (side: Vector): Handle => ({
    // A zone may reach over the rails, where its handle could be out of sight.
    at: ontoTable(pointAt(zone, side), table),
    hint: 'Drag to resize the zone',
    pull(to) {
      const outline = resized(zone, side, to);
      return isTooThin(outline, to) ? null : reshaping(outline, measureZone(outline), to);
    },
  });
  const onOutline = sides.filter(({ x, y }) => zone.radius === undefined || x * y === 0);
  return [move, ...onOutline.map(resize), ...velocityHandles(zone, table, metresPerPixel)];
}

/** `zoneHandles` for the zone with this id, at the present zoom. */
export function drawnZoneHandles(view: TableView, id: number | null, sides: readonly Vector[]): Handle[] {
  const zone = view.zones.list.find((each) => each.id === id);
  const client = zone && view.screenPoint(zone);
  const beside = client && view.tablePoint(client.x + 1, client.y);
  return zone && beside ? zoneHandles(zone, sides, view.table, distance(zone, beside)) : [];
}

export const ZONES: PartKind<'zones'> = {
  hit(point) {
    const zone = point.pick('zones');
    // A zone may cover much of the table, and boxes must be able to begin in it.
    return zone && { id: zone.id, claim: CLAIM.area, isEasyToDrag: false };
  },

  // A box takes the zones that are wholly in it.
  boxed: ({ zones }, holds) =>
    zones.list.filter((zone) => CORNERS.every((corner) => holds(pointAt(zone, corner)))).map(({ id }) => id),

  // The eraser takes a zone only at its edge, so that the zone can be emptied.
  swept({ zones }, sweep) {
    const touches = touchTest(sweep);
    return zones.list.filter((zone) => touches((point) => distanceToEdge(zone, point))).map(({ id }) => id);
  },

  outline(sketch, { zones }, id, by, look) {
    const zone = zones.list.find((each) => each.id === id);
    if (zone) drawZone(sketch, { ...zone, ...stepped(zone, by, 1) }, look);
  },

  handles: ({ view }, id) => drawnZoneHandles(view, id, [...EDGES, ...CORNERS]),

  announce: (zone) =>
    `${saySelected(capitalize(zone.kind), zone, [measureZone(zone).toLowerCase()])} ${describePlace(zone)}`,
};
