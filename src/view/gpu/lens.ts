import {
  Frustum,
  Matrix4,
  type OrthographicCamera,
  type PerspectiveCamera,
  Plane,
  type Vector3,
  Vector4,
} from 'three';
import type { Vector } from '../../scene/types.ts';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** Where a point appears on a canvas with these bounds; null if it is behind the camera. */
export function project(
  point: Vector3,
  camera: ViewCamera,
  { left, top, width, height }: DOMRect,
): Vector | null {
  const seen = point.clone().applyMatrix4(camera.matrixWorldInverse);
  if (seen.z >= 0 && 'isPerspectiveCamera' in camera) return null;
  seen.applyMatrix4(camera.projectionMatrix);
  return { x: left + ((1 + seen.x) * width) / 2, y: top + ((1 - seen.y) * height) / 2 };
}

/** What the camera sees, reduced to planes so that sizing a sphere takes a few products. */
export interface Sight {
  frustum: Frustum;
  /** Its signed distance to a point is the size of a pixel there, in metres. */
  pixelSize: Plane;
}

/** How a camera maps the table to the drawing buffer's pixels, for the shaders and the choice of detail. */
export class Lens implements Sight {
  readonly frustum = new Frustum();
  readonly pixelSize = new Plane();
  private readonly viewProjection = new Matrix4();

  /** `uniform` is the value of `lens` in the shaders. */
  constructor(readonly uniform = new Vector4()) {}

  focus(camera: ViewCamera, width: number, height: number): void {
    const matrix = camera.projectionMatrix.elements;
    const inPerspective = 'isPerspectiveCamera' in camera;
    const [shiftX, shiftY] = inPerspective ? [matrix[8], matrix[9]] : [-matrix[12], -matrix[13]];
    this.uniform.set(
      2 / (matrix[0] * width),
      2 / (matrix[5] * height),
      (shiftX - 1) / matrix[0],
      (shiftY - 1) / matrix[5],
    );
    this.viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(this.viewProjection);
    // A pixel's size goes with w: the depth in perspective, and 1 from above.
    const row = this.viewProjection.elements;
    const scale = this.uniform.y;
    this.pixelSize.setComponents(row[3] * scale, row[7] * scale, row[11] * scale, row[15] * scale);
  }
}
