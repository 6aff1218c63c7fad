import { type Ray, Raycaster, Vector2 } from 'three';
import type { Vector } from '../../scene/types.ts';
import { plus } from '../../scene/vector.ts';
import type { ViewCamera } from '../gpu/lens.ts';

/** In CSS pixels: any part can be picked from `margin` outside it, and a speck from `reach` of its centre. */
interface Slack {
  margin: number;
  reach: number;
}

export function slackFor(pointerType: string): Slack {
  return pointerType === 'touch' ? { margin: 8, reach: 20 } : { margin: 1, reach: 6 };
}

/** What a pointer sees. */
export interface Sightline {
  ray: Ray;
  /** The size of a CSS pixel, in metres: `atOrigin + perMetre × distance` along the ray. */
  cone: { atOrigin: number; perMetre: number };
  slack: Slack;
}

function rayThrough(camera: ViewCamera, { left, top, width, height }: DOMRect, client: Vector): Ray {
  const raycaster = new Raycaster();
  const point = new Vector2((2 * (client.x - left)) / width - 1, 1 - (2 * (client.y - top)) / height);
  raycaster.setFromCamera(point, camera);
  return raycaster.ray;
}

/** What a client point sees, on a canvas with these bounds. */
export function sightThrough(camera: ViewCamera, bounds: DOMRect, at: Vector, input: string): Sightline {
  const [ray, beside] = [at, { x: at.x + 1, y: at.y }].map((point) => rayThrough(camera, bounds, point));
  const atOrigin = ray.origin.distanceTo(beside.origin);
  const cone = { atOrigin, perMetre: ray.direction.distanceTo(beside.direction) };
  return { ray, cone, slack: slackFor(input) };
}

/** Where a client point's ray meets the level plane `height` metres above the cloth; null above the horizon. */
export function pointThrough(camera: ViewCamera, bounds: DOMRect, at: Vector, height: number): Vector | null {
  const { origin, direction } = rayThrough(camera, bounds, at);
  const distance = (height - origin.z) / direction.z;
  const behind = distance < 0 && 'isPerspectiveCamera' in camera;
  return !Number.isFinite(distance) || behind ? null : plus(origin, direction, distance);
}
