import { Frustum, Matrix4, type OrthographicCamera, type PerspectiveCamera, Plane, Vector4 } from 'three';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** How a camera maps the table to the drawing buffer's pixels, for the shaders and the choice of detail. */
export class Lens {
  readonly frustum = new Frustum();
  /** Its signed distance to a point is the size of a pixel there, in metres. */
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
