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

function passesOf(links: LinkData, spheres: SphereData, setting: LinkSetting, sight: Sightline): Pass[] {
  const { ray, cone, slack } = sight;
  const passes: Pass[] = [];
  const [onRay, center] = [new Vector3(), new Vector3()];
  const pixelAt = (point: Vector3): number => cone.atOrigin + cone.perMetre * point.distanceTo(ray.origin);
  const endAt = (index: number): End => ({
    x: spheres.x(index),
    y: spheres.y(index),
    radius: spheres.radius[index],
  });
  links.list.forEach((link, index) => {
    const [a, b] = [links.sphereAt(index, 0), links.sphereAt(index, 1)];
    const first = endAt(a);
    const second = b < 0 ? { x: link.x ?? 0, y: link.y ?? 0, radius: 0 } : endAt(b);
    // Most links are far from the ray, and need no shape.
    center.set(first.x, first.y, 0);
    const span = Math.max(Math.abs(second.x - first.x) + Math.abs(second.y - first.y), link.length);
    const reach = span + 3 * Math.max(first.radius, second.radius) + 2 * slack.reach * pixelAt(center);
    if (ray.distanceSqToPoint(center) > reach * reach) return;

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
      if (isPivot(link)) return;
      pass(to, to.clone().setZ(0), RADII.head);
    }
    const path = pathOf(shape, setting.downhill, setting.table);
    for (let at = 1; at < path.length; at++) pass(path[at - 1], path[at], RADII[link.kind]);
  });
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
