import type { ShaderMaterialParameters } from 'three';
import type { DataTable } from './data-table.ts';
import { type Drawable, type Resources, setQuadCount } from './resources.ts';

/** Blended quads in one draw call. The vertex shader builds them from `uniform sampler2D records`. */
export class Quads {
  readonly layer: Drawable;
  protected readonly records: DataTable;

  constructor(resources: Resources, order: number, parameters: ShaderMaterialParameters) {
    this.records = resources.table();
    const uniforms = { ...parameters.uniforms, records: this.records.uniform };
    this.layer = resources.triangles({ transparent: true, ...parameters, uniforms }, order);
  }

  protected setCount(count: number, first = 0): void {
    setQuadCount(this.layer, count, first);
  }
}
