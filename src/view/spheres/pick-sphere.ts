import type { Sightline } from '../kind/sightline.ts';
import type { SphereData } from './sphere-data.ts';

/** The index of the first sphere that the ray hits, or else of the nearest miss within the slack, or −1. */
export function pickSphere(spheres: SphereData, { ray, cone, slack }: Sightline): number {
  const { origin, direction } = ray;
  let hit = -1;
  let hitDistance = Number.POSITIVE_INFINITY;
  let nearMiss = -1;
  let nearMissPixels = Number.POSITIVE_INFINITY;
  for (let index = 0; index < spheres.count; index++) {
    const radius = spheres.radius[index];
    const toX = spheres.x(index) - origin.x;
    const toY = spheres.y(index) - origin.y;
    const toZ = radius - origin.z;
    const along = toX * direction.x + toY * direction.y + toZ * direction.z;
    const missSquared =
      (toX - along * direction.x) ** 2 + (toY - along * direction.y) ** 2 + (toZ - along * direction.z) ** 2;
    const pixel = cone.atOrigin + cone.perMetre * along;
    const allowed = Math.max(radius + slack.margin * pixel, slack.reach * pixel);
    if (missSquared > allowed * allowed || pixel <= 0) continue;

    if (missSquared <= radius * radius) {
      const distance = along - Math.sqrt(radius * radius - missSquared);
      // A sphere with the camera inside it is not drawn.
      if (distance >= hitDistance || (distance < 0 && cone.perMetre > 0)) continue;
      hit = index;
      hitDistance = distance;
    } else {
      const pixels = (Math.sqrt(missSquared) - radius) / pixel;
      if (pixels >= nearMissPixels) continue;
      nearMiss = index;
      nearMissPixels = pixels;
    }
  }
  return hit >= 0 ? hit : nearMiss;
}
