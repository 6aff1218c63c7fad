import * as THREE from 'three';
import { Decor } from '../theme/decor.ts';
import { type Look, SLOT, type SlotName } from '../theme/look.ts';
import { DataTable } from './data-table.ts';
import { createReflectionMap } from './environment.ts';
import { FRAGMENT_PREAMBLE, VERTEX_PREAMBLE } from './glsl.ts';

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
  links: 12,
  bonds: 13,
  halos: 14,
  arrows: 15,
} as const;

export interface MaterialSpec extends THREE.ShaderMaterialParameters {
  /** Each is without its preamble. */
  shaders: readonly [vertex: string, fragment?: string];
}

export type Drawable = THREE.Object3D & { geometry: THREE.BufferGeometry; material: THREE.ShaderMaterial };

/** Makes and owns what one view keeps on the GPU, and holds the uniforms that all its shaders share. */
export class Resources {
  private readonly owned: { dispose(): void }[] = [];
  /** The materials whose shaders a look can change. */
  private readonly slotted: THREE.ShaderMaterial[] = [];
  private readonly lookTextures = new Map<Look, THREE.Texture>();

  look: Look | null = null;
  readonly decor = new Decor();
  readonly uniforms = {
    ...this.decor.uniforms,
    lens: { value: new THREE.Vector4() },
    viewport: { value: new THREE.Vector2(1, 1) },
    pixelToCloth: { value: new THREE.Matrix3() },
    pixelRatio: { value: 1 },
    halfTable: { value: new THREE.Vector2(1, 1) },
    railWidth: { value: 0 },
    railRise: { value: 1 },
    keyDirection: { value: new THREE.Vector3() },
    toneMappingExposure: { value: 1 },
    reflectionMap: { value: this.own(createReflectionMap()) },
    lookTexture: { value: null as THREE.Texture | null },
  };

  own<Resource extends { dispose(): void }>(resource: Resource): Resource {
    this.owned.push(resource);
    return resource;
  }

  table(): DataTable {
    return this.own(new DataTable());
  }

  /** Gives these uniforms to every material that is made from now on. */
  share<Uniforms extends Record<string, THREE.IUniform>>(uniforms: Uniforms): Uniforms {
    Object.assign(this.uniforms, uniforms);
    return uniforms;
  }

  material({ shaders: [vertex, fragment], uniforms, defines, ...rest }: MaterialSpec): THREE.ShaderMaterial {
    const material = new THREE.ShaderMaterial({ ...rest, uniforms: { ...this.uniforms, ...uniforms } });
    material.defines = { ...defines };
    material.vertexShader = VERTEX_PREAMBLE + vertex;
    if (fragment) material.fragmentShader = FRAGMENT_PREAMBLE + fragment;
    if (fragment?.match(SLOT)) {
      const codeOf = (plain: string, name: SlotName): string => this.look?.slots[name] ?? plain;
      material.customProgramCacheKey = (): string => this.look?.name ?? '';
      material.onBeforeCompile = (shader): void => {
        shader.fragmentShader = shader.fragmentShader.replace(SLOT, codeOf);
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
  triangles(parameters: MaterialSpec, order: number, vertexCount = 0): Drawable {
    const mesh = new THREE.Mesh(this.own(new THREE.BufferGeometry()), this.material(parameters));
    setVertexCount(mesh, vertexCount);
    return placedByShader(mesh, order);
  }

  points(parameters: MaterialSpec, order: number): Drawable {
    const points = new THREE.Points(this.own(new THREE.BufferGeometry()), this.material(parameters));
    setVertexCount(points, 0);
    return placedByShader(points, order);
  }

  /** Frees the GPU's copies. Whatever is drawn afterwards is uploaded afresh. */
  dispose(): void {
    for (const resource of this.owned) resource.dispose();
  }
}

/** three.js cannot know where such an object is, so it must not cull it. */
export function placedByShader<Placed extends THREE.Object3D>(object: Placed, order: number): Placed {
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

/** Gives uniforms their values. Each must have had one before the material is first drawn. */
export function setUniforms({ uniforms }: THREE.ShaderMaterial, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) {
    uniforms[name] ??= { value };
    uniforms[name].value = value;
  }
}

/** Switches parts of a shader on or off. Each variant is compiled when it is first drawn, and then kept. */
export function setDefines(material: THREE.ShaderMaterial, defines: Record<string, boolean>): void {
  for (const [name, isOn] of Object.entries(defines)) {
    if (material.defines[name] === isOn) continue;
    material.defines[name] = isOn;
    material.needsUpdate = true;
  }
}

/** Blended quads in one draw call. The vertex shader builds them from `records`. */
export class Quads {
  readonly layer: Drawable;
  readonly records: DataTable;

  constructor(resources: Resources, order: number, spec: MaterialSpec) {
    this.records = resources.table();
    const uniforms = { ...spec.uniforms, records: this.records.uniform };
    this.layer = resources.triangles({ transparent: true, depthWrite: false, ...spec, uniforms }, order);
  }

  setCount(count: number, first = 0): void {
    setQuadCount(this.layer, count, first);
  }
}
