import type { Object3D, WebGLRenderer } from 'three';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Sightline } from '../camera/sightline.ts';
import type { Lens, ViewCamera } from '../gpu/lens.ts';
import type { Budget } from '../gpu/quality.ts';

/** The ids of the parts of one kind that stand out. It is replaced as a whole when it changes. */
export interface Highlights {
  hovered: number | null;
  selected: readonly number[];
  held: readonly number[];
}

export const NO_HIGHLIGHTS: Highlights = { hovered: null, selected: [], held: [] };

/** The picture that is about to be drawn. */
export interface DrawPass {
  renderer: WebGLRenderer;
  camera: ViewCamera;
  lens: Lens;
  budget: Budget;
  pixelRatio: number;
  nowMs: number;
}

/** Draws, highlights and picks the parts of one kind. `Picked` is what it says of a part under the pointer. */
export interface KindView<Picked> {
  /** What is drawn in every frame. What seldom changes may go into the stage's picture instead. */
  readonly layer: Object3D;
  /** Takes the next frame, and says whether the parts now look different. */
  accept(frame: Frame): boolean;
  /** Moves the parts between the last two frames, from 0 to 1, and says whether any has moved. */
  setBlend(blend: number): boolean;
  /** Brings what it has on the GPU up to date, before the picture is drawn. */
  update(highlights: Highlights, pass: DrawPass): void;
  pick(sightline: Sightline): Picked | null;
}
