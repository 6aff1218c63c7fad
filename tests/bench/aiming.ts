import type { Scene } from '../../src/scene/types.ts';
import { Rig } from '../runtime/rig.ts';

/** All that the worker does between a move of the pointer and its answer, after `lead` steps of the scene. */
export function foreseeing(scene: Scene, lead: number): { step(): void } {
  const rig = new Rig(scene);
  rig.pause();
  rig.step(lead);
  let serial = 0;
  return {
    step: () => {
      rig.messages.length = 0;
      const velocity = { x: 10 * Math.cos(++serial), y: 10 * Math.sin(serial) };
      rig.notify({ type: 'aim', aiming: { shot: { type: 'shoot', id: 0, velocity }, hits: 4, serial } });
    },
  };
}
