import { Group, type WebGLRenderer } from 'three';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Resources } from '../gpu/resources.ts';
import type { DrawPass, Highlights, KindView } from '../kind/kind-view.ts';
import type { Sightline } from '../kind/sightline.ts';
import { Bodies } from './bodies.ts';
import { Bonds } from './bonds.ts';
import { Crowding } from './crowding.ts';
import { Detail } from './detail.ts';
import { Drops } from './drops.ts';
import { Halos } from './halos.ts';
import { ImpactRings } from './impact-rings.ts';
import { Rolling } from './rolling.ts';
import { SHADOW_REACH } from './shadow-shaders.ts';
import { type DrawnSphere, SphereData } from './sphere-data.ts';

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

/** Pixels. Smaller spheres show neither their markings nor their hits. */
const LEGIBLE_RADIUS = 2.5;
/** The most that perspective stretches a point, at the edge of a very wide canvas. */
const POINT_STRETCH = 1.4;

/** Counts the spheres that sources will add and those that have left, so that a stream does not change it. */
function finestRadius({ zones, continuous }: Frame, smallestNow: number, before: number): number {
  const radii = [smallestNow, continuous ? before : 0, ...zones.map(({ sphere }) => sphere?.radius ?? 0)];
  return radii.reduce((least, radius) => (radius > 0 && (least === 0 || radius < least) ? radius : least));
}

/** The spheres, with their bonds, halos, hits and falls. */
export class SphereView implements KindView<DrawnSphere> {
  readonly layer = new Group();
  readonly data: SphereData;
  readonly halos: Halos;
  /** Metres. Rails and walls are low enough for a sphere of this radius to show behind them; 0 for any. */
  finestRadius = 0;
  readonly rolling: Rolling;
  private readonly crowding: Crowding;
  readonly bodies: Bodies;
  private readonly drops: Drops;
  private readonly bonds: Bonds;
  private readonly rings: ImpactRings;
  readonly detail = new Detail();
  /** Pixels. The largest radius that the device can draw as a point. */
  private readonly impostorRadius: number;
  private shown?: Pick<Frame, 'time' | 'clusters'>;

  constructor(
    private readonly resources: Resources,
    renderer: WebGLRenderer,
    private readonly metresPerPixel: () => number,
  ) {
    const data = new SphereData(() => resources.table());
    this.data = data;
    resources.share(data.uniforms);
    this.halos = new Halos(resources);
    this.rolling = new Rolling(resources, data);
    this.crowding = new Crowding(resources);
    this.bodies = new Bodies(resources);
    this.drops = new Drops(resources);
    this.bonds = new Bonds(resources);
    this.rings = new ImpactRings(resources);
    this.layer.add(this.rings.layer, this.bodies.layer, this.drops.layer, this.bonds.layer, this.halos.layer);
    const gl = renderer.getContext();
    const largestPoint: number = gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE)?.[1] ?? 1;
    this.impostorRadius = largestPoint / (2 * SHADOW_REACH * POINT_STRETCH);
  }

  /** Whether a ring or a fall is under way, so that the next picture will differ from the last. */
  get isAnimating(): boolean {
    return this.rings.list.length + this.drops.list.length > 0;
  }

  accept(frame: Frame): boolean {
    const { time, clusters } = frame;
    // A load or a rewind leaves the hits and the falls behind; an edit does not.
    const wentBack = time < (this.shown?.time ?? 0);
    if (wentBack) {
      this.rings.list = [];
      this.drops.list = [];
    }
    this.drops.add(frame, this.data);
    const changed = this.data.accept(frame);
    this.finestRadius = finestRadius(frame, this.data.smallestRadius, this.finestRadius);
    if (!frame.continuous) this.rolling.skipTravel(time === 0 || wentBack);
    this.rings.add(frame.impacts, LEGIBLE_RADIUS * this.metresPerPixel());
    this.shown = { time, clusters };
    return changed || wentBack;
  }

  setBlend(blend: number): boolean {
    return this.data.setBlend(blend);
  }

  update(highlights: Highlights, pass: DrawPass): void {
    const { lens, budget, nowMs } = pass;
    const { data, detail, drops, rolling, impostorRadius } = this;
    const half = this.resources.uniforms.halfTable.value;
    detail.choose(data, lens, { meshes: budget.meshes, impostorRadius }, half.x, half.y);
    this.bodies.update(data, detail, pass);
    if (this.shown) this.bonds.update(this.shown.clusters.bonds, detail.largestRadius);
    drops.update(pass, data);
    this.rings.update(nowMs);
    this.halos.update(data, highlights);
    const fallingIds = drops.list.map(({ fall }) => fall.sphere.id);
    if (detail.largestRadius >= LEGIBLE_RADIUS || rolling.outdated || fallingIds.length > 0)
      rolling.advance(pass, fallingIds);
    if (this.bodies.shaded) this.crowding.draw(pass, data, detail.legible);
  }

  pick(sightline: Sightline): DrawnSphere | null {
    return this.data.at(pickSphere(this.data, sightline));
  }
}
