import { type BufferGeometry, Group, IcosahedronGeometry, InstancedMesh, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import type { DataTable } from '../gpu/data-table.ts';
import {
  DRAW_ORDER,
  type Drawable,
  placedByShader,
  type Resources,
  setDefines,
  setQuadCount,
  setVertexCount,
} from '../gpu/resources.ts';
import type { DrawPass } from '../kind/kind-view.ts';
import { type Detail, MESH_LEVELS, SPECK_RADIUS } from './detail.ts';
import { SHADOW_FRAGMENT, SHADOW_VERTEX, SHADOWED_RADIUS } from './shadow-shaders.ts';
import type { SphereData } from './sphere-data.ts';
import { SPHERE_FRAGMENT, SPHERE_VERTEX } from './sphere-shaders.ts';

/** Pixels. At low quality, impostors up to this radius mirror only a blur of the room. */
const BLURRED_RADIUS = 12;

/** A subdivided icosahedron that just encloses the unit sphere; the fragment shader trims the excess. */
export function createHull(subdivisions: number): BufferGeometry {
  const faces = new IcosahedronGeometry(1, subdivisions).deleteAttribute('normal').deleteAttribute('uv');
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  const corners = faces.getAttribute('position');
  let nearestFace = 1;
  for (let corner = 0; corner < corners.count; corner += 3) {
    a.fromBufferAttribute(corners, corner);
    b.fromBufferAttribute(corners, corner + 1).sub(a);
    c.fromBufferAttribute(corners, corner + 2).sub(a);
    nearestFace = Math.min(nearestFace, Math.abs(b.cross(c).normalize().dot(a)));
  }
  return mergeVertices(faces).scale(1 / nearestFace, 1 / nearestFace, 1 / nearestFace);
}

/** Two ways to draw the same thing, of which a frame uses one: a point for every sphere, or a list of quads. */
interface Sprites {
  points: Drawable;
  quads: Drawable;
}

/** The spheres in at most four draw calls: meshes, impostors, pegs and shadows. */
export class Bodies {
  readonly layer = new Group();
  /** Whether the last update left out shadows or shading that would have shown. */
  spared = false;
  /** Whether the spheres shade each other, for which they need the Crowding drawn. */
  shaded = false;
  private tooManyShadows = false;
  private readonly meshes: (Drawable & { count: number })[];
  private readonly impostors: Drawable;
  private readonly pegs: Sprites;
  private readonly shadows: Sprites;
  private readonly list: DataTable;
  private readonly uniforms = { meshRadius: { value: 0 }, leastRadius: { value: 1 } };

  constructor(resources: Resources) {
    this.list = resources.table();
    const uniforms = { ...this.uniforms, records: this.list.uniform };
    const sphere = { uniforms, shaders: [SPHERE_VERTEX, SPHERE_FRAGMENT], transparent: true } as const;
    const shadow = { ...sphere, shaders: [SHADOW_VERTEX, SHADOW_FRAGMENT], depthWrite: false } as const;
    const material = resources.material(sphere);
    this.meshes = MESH_LEVELS.map(({ subdivisions }) => {
      // The shader places the instances and never reads their matrices, so one is enough for any count.
      const mesh = new InstancedMesh(resources.own(createHull(subdivisions)), material, 1);
      return placedByShader(resources.own(mesh), DRAW_ORDER.meshes);
    });
    this.impostors = resources.points({ ...sphere, defines: { IMPOSTOR: true } }, DRAW_ORDER.impostors);
    this.pegs = {
      points: resources.points({ ...sphere, defines: { STUDS: true, IMPOSTOR: true } }, DRAW_ORDER.pegs),
      quads: resources.triangles({ ...sphere, defines: { STUDS: true } }, DRAW_ORDER.pegs),
    };
    this.shadows = {
      points: resources.points({ ...shadow, defines: { IMPOSTOR: true } }, DRAW_ORDER.shadows),
      quads: resources.triangles(shadow, DRAW_ORDER.shadows),
    };
    this.layer.add(...this.meshes, this.impostors, ...[this.pegs, this.shadows].flatMap(Object.values));
  }

  update(data: SphereData, detail: Detail, { budget, pixelRatio }: DrawPass): void {
    const { count, free } = data;
    // Shadows come back only well under the limit, so that a crowd near it does not make them flicker.
    this.tooManyShadows = detail.inView > budget.shadows * (this.tooManyShadows ? 0.8 : 1);
    const wantsShadows = detail.hasImpostors && detail.largestRadius > SHADOWED_RADIUS;
    const wantsShading = !detail.legible.isEmpty();
    const allCastShadows = wantsShadows && !this.tooManyShadows;
    this.shaded = wantsShading && budget.rich;
    this.spared = (wantsShadows && this.tooManyShadows) || (wantsShading && !this.shaded);

    // The list runs: free meshes, pegs as large as meshes, smaller pegs, and the smaller free spheres.
    const asPoints = detail.hasImpostors && detail.fitsPoints;
    const small = asPoints ? [] : detail.impostors(count);
    this.list.reserve(detail.meshes.length + small.length);
    let listed = 0;
    const list = (indices: readonly number[], fixed: 0 | 1): number => {
      for (const index of indices) if (data.fixed[index] === fixed) this.list.setField(listed++, 0, index);
      return listed;
    };
    const [firstPeg, firstSmall, pastPegs] = [list(detail.meshes, 0), list(detail.meshes, 1), list(small, 1)];
    if (allCastShadows) list(small, 0);

    this.meshes.forEach((mesh, level) => {
      mesh.count = firstPeg;
      mesh.visible = firstPeg > 0 && level === detail.level;
    });
    setVertexCount(this.impostors, detail.hasImpostors ? free.count : 0, free.first);
    setVertexCount(this.pegs.points, asPoints ? data.pegs.count : 0, data.pegs.first);
    setQuadCount(this.pegs.quads, asPoints ? 0 : pastPegs - firstPeg, firstPeg);
    setVertexCount(this.shadows.points, allCastShadows && asPoints ? count : 0);
    setQuadCount(this.shadows.quads, allCastShadows ? (asPoints ? 0 : listed) : firstSmall);
    const largestImpostor = Math.min(detail.meshRadius, detail.largestRadius);
    const areSpecks = largestImpostor <= SPECK_RADIUS;
    const shared = { SPUN: data.isSpun, HOLLOW: data.hasHollow };
    setDefines(this.meshes[0].material, { ...shared, RICH: budget.rich });
    setDefines(this.impostors.material, {
      ...shared,
      SPECKS: areSpecks,
      BLURRED: areSpecks || (!budget.rich && largestImpostor <= BLURRED_RADIUS),
      RICH: budget.rich && !areSpecks,
    });
    this.uniforms.meshRadius.value = detail.meshRadius;
    // A few specks must be easy to find. A crowd of them must not merge, unless it is to be a field of colour.
    const crowdRadius = (data.showsData ? 300 : 100) / Math.sqrt(count);
    this.uniforms.leastRadius.value = Math.max(0.7, pixelRatio * Math.min(2, crowdRadius));
  }
}
