import { MODES, type Scene } from '../../src/scene/types.ts';

/** The scene with the three modes in turn. */
export function mixed(scene: Scene): Scene {
  return {
    ...scene,
    spheres: scene.spheres?.map((sphere, index) => ({ ...sphere, mode: MODES[index % 3] })),
  };
}
