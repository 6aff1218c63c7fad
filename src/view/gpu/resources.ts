import {
  BufferGeometry,
  type IUniform,
  Matrix3,
  Mesh,
  type Object3D,
  Points,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from 'three';
import { Decor } from '../theme/decor.ts';
import type { Look } from '../theme/look.ts';
import { fillSlots, hasSlots } from '../theme/look.ts';
import { DataTable } from './data-table.ts';
import { createReflectionMap } from './environment.ts';

/** Layers are drawn in this order. */
export const DRAW_ORDER = {
  stage: 0,
  railDepth: 1,
  shadows: 2,
  impacts: 3,
  guide: 4,
  trails: 5,
  pistons: 6,
  wallHalos: 7,
  drops: 8,
  pegs: 9,
  impostors: 10,
  meshes: 11,
  bonds: 12,
  halos: 13,
  arrows: 14,
} as const;

export type Uniforms = Record<string, IUniform>;
export type Drawable = Mesh<BufferGeometry, ShaderMaterial> | Points<BufferGeometry, ShaderMaterial>;

/** Makes and owns what one view keeps on the GPU, and holds the uniforms that all its shaders share. */
export class Resources {
  private readonly owned: { dispose(): void }[] = [];
  /** The materials whose shaders a look can change. */
  private readonly slotted: ShaderMaterial[] = [];
  private readonly lookTextures = new Map<Look, Texture>();

  look: Look | null = null;
  readonly decor = new Decor();
  readonly uniforms = {
    ...this.decor.uniforms,
    lens: { value: new Vector4() },
    viewport: { value: new Vector2(1, 1) },
    pixelToCloth: { value: new Matrix3() },
    pixelRatio: { value: 1 },
    halfTable: { value: new Vector2(1, 1) },
    railWidth: { value: 0 },
    keyDirection: { value: new Vector3() },
    toneMappingExposure: { value: 1 },
    reflectionMap: { value: this.own(createReflectionMap()) },
    lookTexture: { value: null as Texture | null },
  };

  own<Resource extends { dispose(): void }>(resource: Resource): Resource {
    this.owned.push(resource);
    return resource;
  }

  table(): DataTable {
    return this.own(new DataTable());
  }

  material(parameters: ShaderMaterialParameters): ShaderMaterial {
    const uniforms = { ...this.uniforms, ...parameters.uniforms };
    const material = new ShaderMaterial({ ...parameters, uniforms, defines: { ...parameters.defines } });
    if (hasSlots(material.fragmentShader)) {
      material.customProgramCacheKey = (): string => this.look?.name ?? '';
      material.onBeforeCompile = (shader): void => {
        shader.fragmentShader = fillSlots(shader.fragmentShader, this.look);
      };
      this.slotted.push(material);
    }
    return this.own(material);
  }

  /** A look's shaders are compiled when they are first drawn, and then kept. */
  setLook(look: Look | null): void {
    this.look = look;
    for (const material of this.slotted) material.needsUpdate = true;
    if (!look?.createTexture) return;
    const texture = this.lookTextures.get(look) ?? this.own(look.createTexture());
    this.lookTextures.set(look, texture);
    this.uniforms.lookTexture.value = texture;
  }

  /** Triangles that the vertex shader builds from their numbers alone; see `setVertexCount`. */
  triangles(parameters: ShaderMaterialParameters, order: number, vertexCount = 0): Drawable {
    const mesh = new Mesh(this.own(new BufferGeometry()), this.material(parameters));
    setVertexCount(mesh, vertexCount);
    return placedByShader(mesh, order);
  }

  points(parameters: ShaderMaterialParameters, order: number): Drawable {
    const points = new Points(this.own(new BufferGeometry()), this.material(parameters));
    setVertexCount(points, 0);
    return placedByShader(points, order);
  }

  /** Frees the GPU's copies. Whatever is drawn afterwards is uploaded afresh. */
  dispose(): void {
    for (const resource of this.owned) resource.dispose();
  }
}

/** three.js cannot know where such an object is, so it must not cull it. */
export function placedByShader<Placed extends Object3D>(object: Placed, order: number): Placed {
  object.frustumCulled = false;
  object.matrixAutoUpdate = false;
  object.renderOrder = order;
  return object;
}

export function setVertexCount(shapes: Drawable, count: number, first = 0): void {
  shapes.geometry.setDrawRange(first, count);
  shapes.visible = count > 0;
}

export function setQuadCount(shapes: Drawable, count: number, first = 0): void {
  setVertexCount(shapes, count * 6, first * 6);
}

/** Switches parts of a shader on or off. Each variant is compiled when it is first drawn, and then kept. */
export function setDefines(material: ShaderMaterial, defines: Record<string, boolean>): void {
  for (const [name, isOn] of Object.entries(defines)) {
    if (material.defines[name] === isOn) continue;
    material.defines[name] = isOn;
    material.needsUpdate = true;
  }
}
