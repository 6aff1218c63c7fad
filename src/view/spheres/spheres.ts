import {
  type BufferGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  type ShaderMaterial,
  Vector3,
} from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import type { DataTable } from '../gpu/data-table.ts';
import {
  DRAW_ORDER,
  placedByShader,
  type Resources,
  type Shapes,
  setQuadCount,
  setVertexCount,
  type Uniforms,
} from '../gpu/resources.ts';
import { type Detail, MESH_LEVELS } from './detail.ts';
import { SHADOW_FRAGMENT, SHADOW_VERTEX, SHADOWED_RADIUS } from './shadow-shaders.ts';
import { SPHERE_FRAGMENT, SPHERE_VERTEX } from './sphere-shaders.ts';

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

/** The spheres and their shadows: one InstancedMesh per level of detail, and points for the impostors. */
export class Spheres {
  readonly layer = new Group();
  /** Whether the last update left out shadows that would have shown. */
  shadowsSpared = false;
  private crowded = false;
  private readonly meshes: InstancedMesh<BufferGeometry, ShaderMaterial>[];
  private readonly impostors: Shapes;
  private readonly meshShadows: Shapes;
  private readonly impostorShadows: Shapes;
  private readonly meshList: DataTable;
  private readonly uniforms = { meshRadius: { value: 0 }, leastRadius: { value: 1 } };

  /** `sphereUniforms` are those of the SphereData and the Rolling. */
  constructor(resources: Resources, sphereUniforms: Uniforms) {
    this.meshList = resources.table();
    const uniforms = { ...sphereUniforms, ...this.uniforms, meshList: this.meshList.uniform };
    const defines = { IMPOSTOR: true };
    const sphere = {
      uniforms,
      vertexShader: SPHERE_VERTEX,
      fragmentShader: SPHERE_FRAGMENT,
      transparent: true,
    };
    const shadow = {
      ...sphere,
      vertexShader: SHADOW_VERTEX,
      fragmentShader: SHADOW_FRAGMENT,
      depthWrite: false,
    };
    this.meshes = MESH_LEVELS.map(({ subdivisions }, level) => {
      const material = resources.material({
        ...sphere,
        uniforms: { ...uniforms, firstListed: { value: 0 } },
      });
      // The shader places the instances and never reads their matrices, so one is enough for any count.
      const mesh = resources.own(new InstancedMesh(resources.own(createHull(subdivisions)), material, 1));
      return placedByShader(mesh, DRAW_ORDER.meshes + level / MESH_LEVELS.length);
    });
    this.impostors = resources.points({ ...sphere, defines }, DRAW_ORDER.impostors);
    this.meshShadows = resources.triangles(shadow, DRAW_ORDER.shadows);
    this.impostorShadows = resources.points({ ...shadow, defines }, DRAW_ORDER.shadows);
    this.layer.add(...this.meshes, this.impostors, this.meshShadows, this.impostorShadows);
  }

  update(count: number, detail: Detail, shadowLimit: number, pixelRatio: number): void {
    this.meshList.reserve(detail.levels.reduce((sum, level) => sum + level.length, 0));
    let listed = 0;
    this.meshes.forEach((mesh, level) => {
      mesh.material.uniforms.firstListed.value = listed;
      mesh.count = detail.levels[level].length;
      mesh.visible = mesh.count > 0;
      for (const index of detail.levels[level]) this.meshList.setField(listed++, 0, index);
    });
    const impostors = detail.hasImpostors ? count : 0;
    // Shadows come back only well under the limit, so that a crowd near it does not make them flicker.
    this.crowded = detail.inView > shadowLimit * (this.crowded ? 0.8 : 1);
    const wanted = detail.hasImpostors && detail.largestRadius > SHADOWED_RADIUS;
    this.shadowsSpared = wanted && this.crowded;
    setQuadCount(this.meshShadows, listed);
    setVertexCount(this.impostors, impostors);
    setVertexCount(this.impostorShadows, wanted && !this.crowded ? impostors : 0);
    this.uniforms.meshRadius.value = detail.meshRadius;
    // A few specks must be easy to find; a crowd of them must not merge.
    this.uniforms.leastRadius.value = Math.max(0.7, pixelRatio * Math.min(2, 100 / Math.sqrt(count)));
  }
}
