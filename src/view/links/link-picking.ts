import { Vector3 } from 'three';
import { isPivot } from '../../scene/links.ts';
import type { Table, Vector } from '../../scene/types.ts';
import type { Sightline } from '../kind/sightline.ts';
import type { SphereData } from '../spheres/sphere-data.ts';
import { pickSphere } from '../spheres/sphere-view.ts';
import type { LinkData } from './link-data.ts';
import { type End, gaugeOf, PIVOT_GEAR, pathOf, RADII, shapeOf } from './link-shape.ts';

/** What the drawing of links goes by, besides themselves. */
export interface LinkSetting {
  table: Table;
  /** The unit vector of the tilt, or zeros. */
  downhill: Vector;
  /** CSS pixels. A smaller gauge is drawn at this size. */
  leastGauge: number;
}

/** Where a ray passes a part of a link. */
interface Pass {
  id: number;
  /** CSS pixels by which it misses; 0 for a hit. */
  miss: number;
  /** Metres along the ray. */
  distance: number;
  isPin: boolean;
}

/** The indices of the links that could reach the ray. Most cannot, and need no shape. */
function linksNear(links: LinkData, spheres: SphereData, { ray, cone, slack }: Sightline): number[] {
  const near: number[] = [];
  const start = new Vector3();
  for (let index = 0; index < links.list.length; index++) {
    const a = links.sphereAt(index, 0);
    const b = links.sphereAt(index, 1);
    const { x = 0, y = 0, length } = links.list[index];
    start.set(spheres.x(a), spheres.y(a), 0);
    const span =
      Math.abs((b < 0 ? x : spheres.x(b)) - start.x) + Math.abs((b < 0 ? y : spheres.y(b)) - start.y);
    const radius = Math.max(spheres.radius[a], b < 0 ? 0 : spheres.radius[b]);
    const pixel = cone.atOrigin + cone.perMetre * start.distanceTo(ray.origin);
    const reach = Math.max(span, length) + 4 * radius + 1.5 * slack.reach * pixel;
    if (ray.distanceSqToPoint(start) <= reach * reach) near.push(index);
  }
  return near;
}

function passesOf(links: LinkData, spheres: SphereData, setting: LinkSetting, sight: Sightline): Pass[] {
  const { ray, cone, slack } = sight;
  const passes: Pass[] = [];
  const [onRay, center] = [new Vector3(), new Vector3()];
  const pixelAt = (point: Vector3): number => cone.atOrigin + cone.perMetre * point.distanceTo(ray.origin);
  const endAt = (index: number): End => ({
    x: spheres.x(index),
    y: spheres.y(index),
    radius: spheres.radius[index],
    isPeg: spheres.fixed[index] === 1,
  });
  for (const index of linksNear(links, spheres, sight)) {
    const link = links.list[index];
    const b = links.sphereAt(index, 1);
    const first = endAt(links.sphereAt(index, 0));
    const second = b < 0 ? { x: link.x ?? 0, y: link.y ?? 0, radius: 0 } : endAt(b);
    const gauge = gaugeOf(first.radius, second.radius);
    const pass = (from: Vector3, to: Vector3, gauges: number): void => {
      const isPoint = from.equals(to);
      if (isPoint) ray.closestPointToPoint(center.copy(from), onRay);
      else ray.distanceSqToSegment(from, to, onRay, center);
      const pixel = pixelAt(onRay);
      const radius = gauges * Math.max(gauge, setting.leastGauge * pixel);
      const miss = Math.max(onRay.distanceTo(center) - radius, 0) / pixel;
      if (miss > Math.max(slack.margin, slack.reach - radius / pixel)) return;
      passes.push({
        id: link.id,
        miss,
        distance: onRay.distanceTo(ray.origin) - radius,
        isPin: isPivot(link),
      });
    };
    const shape = shapeOf(link, first, second, setting.downhill);
    const { to } = shape;
    if (b < 0) {
      const gear = RADII.gear * (isPivot(link) ? PIVOT_GEAR : 1);
      pass(to, to, link.motor === undefined ? 1.4 * RADII.head : gear);
      if (isPivot(link)) continue;
      pass(to, to.clone().setZ(0), RADII.head);
    }
    const path = pathOf(shape, setting.downhill, setting.table);
    for (let at = 1; at < path.length; at++) pass(path[at - 1], path[at], RADII[link.kind]);
  }
  return passes;
}

/**
 * The id of the first link that the ray hits, or else of the nearest miss within the slack. Where a sphere is
 * picked too, a link must be hit in front of it, and only a pin wins over a sphere that is hard to aim at.
 */
export function pickLink(
  links: LinkData,
  spheres: SphereData,
  setting: LinkSetting,
  sight: Sightline,
): number | null {
  let passes = passesOf(links, spheres, setting, sight);
  const sphere = passes.length > 0 ? spheres.at(pickSphere(spheres, sight)) : null;
  if (sphere) {
    const { ray, cone, slack } = sight;
    const center = new Vector3(sphere.x, sphere.y, sphere.radius);
    const along = center.clone().sub(ray.origin).dot(ray.direction);
    const inside = sphere.radius ** 2 - ray.distanceSqToPoint(center);
    const surface = inside > 0 ? along - Math.sqrt(inside) : Number.POSITIVE_INFINITY;
    const isSpeck = sphere.radius < slack.reach * (cone.atOrigin + cone.perMetre * along);
    passes = passes.filter(
      ({ miss, distance, isPin }) => miss === 0 && distance < surface && (isPin || !isSpeck),
    );
  }
  // Rods may meet at a pin, which could then be picked nowhere.
  const order = (a: Pass, b: Pass): number =>
    a.miss - b.miss || Number(b.isPin) - Number(a.isPin) || a.distance - b.distance;
  return passes.sort(order)[0]?.id ?? null;
}
