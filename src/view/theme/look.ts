import type { Texture } from 'three';

// The plain table's code for a slot stands between `/*<NAME>*/` and `/*</NAME>*/` in a fragment shader.
// It shows what a look has to define in its place.
export type SlotName = 'lamp' | 'chalk' | 'rail' | 'rim' | 'pocket' | 'wall' | 'wallShadow' | 'sphere';

/** A rail's cross-section: distance out from the cloth's edge and height, in rail widths, and the normal's angle. */
export type RailProfile = readonly (readonly [out: number, up: number, degrees: number])[];

/** How a feature dresses the table and its spheres. What it leaves out stays plain. */
export interface Look {
  /** Tells its compiled shaders from those of other looks. */
  name: string;
  /** GLSL for fragment shaders. */
  slots: Partial<Record<SlotName, string>>;
  /** Called once. The slots can read the result as `uniform sampler2D lookTexture`. */
  createTexture?(): Texture;
  railProfile?: RailProfile;
  /** The share of their usual height that the rails keep. */
  railRise?: number;
  /**
   * The number, from 0, that the `sphere` slot gets for a free sphere with this label; null leaves it plain.
   * A marked sphere is glossy, starts face up, and needs no tag for its label.
   */
  markingOf?(label: string | undefined): number | null;
  /** By marking, for spheres that have no colour of their own. */
  colors?: Record<number, string>;
}

export const SLOT = /\/\*<(\w+)>\*\/.*?\/\*<\/\1>\*\//gs;
