import { Box2, type Plane, Vector2 } from 'three';
import type { Lens } from '../gpu/lens.ts';
import { SHADOW_REACH } from './shadow-shaders.ts';
import type { SphereData } from './sphere-data.ts';

/** Each level of mesh: its icosahedron's subdivisions, and the radius in pixels up to which it serves. */
export const MESH_LEVELS = [
  { subdivisions: 1, upTo: 48 },
  { subdivisions: 3, upTo: 200 },
  { subdivisions: 7, upTo: Number.POSITIVE_INFINITY },
] as const;

/** Pixels. A smaller sphere is a speck, which shows no marking. */
export const SPECK_RADIUS = 3;
/** Radii in pixels from which spheres may be meshes. The more there are, the higher the one in use. */
const MESH_RADII = [SPECK_RADIUS, 5, 8, 12, 18, 27, 40, 60];
/** The shader rounds differently, so a sphere on the line is drawn both ways rather than not at all. */
const ROUNDING = 1.0001;
/** In radii, how far off screen a sphere can be while its shadow is in view. */
const VISIBLE_REACH = SHADOW_REACH + 1.2;

interface DetailLimits {
  /** How many spheres may be meshes before smaller ones become impostors. */
  meshes: number;
  /** Pixels. The largest radius that the device can draw as an impostor. */
  impostorRadius: number;
}

function distanceTo({ normal, constant }: Plane, x: number, y: number, z: number): number {
  return normal.x * x + normal.y * y + normal.z * z + constant;
}

/** Sorts the spheres in view into meshes and impostors, by their size on screen. */
export class Detail {
  /** The indices of the spheres that are meshes, from far to near, so that each soft edge blends with what is behind. */
  readonly meshes: number[] = [];
  /** The level of mesh that suits the smallest mesh. All meshes share it, and so one draw call. */
  level = 0;
  /** Holds the centres of the spheres in view that are more than specks. */
  readonly legible = new Box2();
  /** Pixels. Spheres smaller than this are impostors. */
  meshRadius = SPECK_RADIUS;
  /** Pixels. No sphere in view is larger. */
  largestRadius = 0;
  /** No more spheres than this are in view. */
  inView = 0;
  hasImpostors = false;
  /** Whether the device could draw even the largest sphere as a point. */
  fitsPoints = true;
  private readonly center = new Vector2();
  private sizes = new Float32Array(0);

  choose(data: SphereData, sight: Lens, limits: DetailLimits, halfWidth: number, halfHeight: number): void {
    this.meshes.length = 0;
    this.legible.makeEmpty();
    const { normal, constant } = sight.pixelSize;
    const nearest = Math.abs(normal.x) * halfWidth + Math.abs(normal.y) * halfHeight;
    const finestPixel = constant - nearest - Math.abs(normal.z) * data.largestRadius;
    if (data.largestRadius * ROUNDING < SPECK_RADIUS * finestPixel) {
      // Even the largest sphere at the nearest corner would be an impostor, so none needs a visit.
      this.meshRadius = SPECK_RADIUS;
      this.largestRadius = data.largestRadius / finestPixel;
      this.inView = data.count;
      this.hasImpostors = data.count > 0;
      this.fitsPoints = true;
      return;
    }
    this.measure(data, sight);
    this.meshRadius = this.leastMeshRadius(data.count, limits);
    this.hasImpostors = false;
    this.fitsPoints = this.largestRadius <= limits.impostorRadius;
    let smallest = Number.POSITIVE_INFINITY;
    for (let index = 0; index < data.count; index++) {
      const size = this.sizes[index];
      if (size > 0 && size < this.meshRadius * ROUNDING) this.hasImpostors = true;
      if (size * ROUNDING < this.meshRadius) continue;
      smallest = Math.min(smallest, size);
      this.meshes.push(index);
    }
    const { sizes } = this;
    const nearness = (index: number): number => sizes[index] / data.radius[index];
    // From above, all are as near.
    if (normal.lengthSq() > 0) this.meshes.sort((a, b) => nearness(a) - nearness(b));
    this.level = MESH_LEVELS.findIndex(({ upTo }) => smallest <= upTo);
  }

  /** The indices of the other spheres in view, for a frame in which the largest does not fit a point. */
  impostors(count: number): number[] {
    const indices: number[] = [];
    for (let index = 0; this.hasImpostors && index < count; index++) {
      if (this.sizes[index] > 0 && this.sizes[index] * ROUNDING < this.meshRadius) indices.push(index);
    }
    return indices;
  }

  /** Finds each sphere's radius in pixels, or 0 when it is out of view. */
  private measure(data: SphereData, { frustum, pixelSize }: Lens): void {
    if (this.sizes.length < data.count) this.sizes = new Float32Array(2 * data.count);
    const [right, left, bottom, top] = frustum.planes;
    let largest = 0;
    this.inView = 0;
    for (let index = 0; index < data.count; index++) {
      const x = data.x(index);
      const y = data.y(index);
      const radius = data.radius[index];
      const margin = -VISIBLE_REACH * radius;
      const seen =
        distanceTo(right, x, y, radius) > margin &&
        distanceTo(left, x, y, radius) > margin &&
        distanceTo(bottom, x, y, radius) > margin &&
        distanceTo(top, x, y, radius) > margin;
      const size = seen ? radius / Math.max(distanceTo(pixelSize, x, y, radius), radius * 1e-6) : 0;
      this.sizes[index] = size;
      if (seen) this.inView++;
      if (size >= SPECK_RADIUS) this.legible.expandByPoint(this.center.set(x, y));
      if (size > largest) largest = size;
    }
    this.largestRadius = largest;
  }

  private leastMeshRadius(count: number, { meshes, impostorRadius }: DetailLimits): number {
    const atLeast = new Int32Array(MESH_RADII.length);
    for (let index = 0; index < count; index++) {
      const size = this.sizes[index] * ROUNDING;
      for (let step = 0; step < MESH_RADII.length && size >= MESH_RADII[step]; step++) atLeast[step]++;
    }
    const radius = MESH_RADII.find((_, step) => atLeast[step] <= meshes) ?? Math.max(...MESH_RADII);
    return Math.min(radius, impostorRadius);
  }
}
