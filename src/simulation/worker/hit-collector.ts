import { hasSphere } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { SphereState } from '../../scene/types.ts';

const MOST_HITS = 128;

/** Keeps the first hits between one frame and the next. It costs nothing while it is not listening. */
export class HitCollector {
  private hits: Collision[] = [];
  private stopListening: (() => void) | null = null;

  constructor(private readonly world: World) {}

  take(): Collision[] {
    return this.hits.splice(0);
  }

  /** Those of a hit's spheres that are still on the table. */
  spheresOf({ a, b }: Collision): SphereState[] {
    return [a, b].flatMap((id) => (id !== null && hasSphere(this.world, id) ? [this.world.get(id)] : []));
  }

  listen(wanted: boolean): void {
    if (wanted) {
      this.stopListening ??= this.world.onCollision((hit) => {
        if (this.hits.length < MOST_HITS) this.hits.push(hit);
      });
    } else {
      this.stopListening?.();
      this.stopListening = null;
    }
  }
}
