import { revisions } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { Path } from '../../runtime/worker/path.ts';
import type { Vector } from '../../scene/types.ts';

/** All spheres at the end of a step, and the hits of the step after it. */
interface Still {
  ids: Int32Array;
  positions: Float32Array;
  hits: Collision[];
}

function placeAt({ positions }: Still, index: number): Vector {
  return { x: positions[2 * index], y: positions[2 * index + 1] };
}

/** Where every sphere has been since the shot. Which of them it will strike is known only later. */
export class Past {
  private readonly stills: Still[] = [];
  private revision = -1;

  constructor(private readonly world: World) {
    this.noteStep();
  }

  noteHit(hit: Collision): void {
    this.stills[this.stills.length - 1].hits.push(hit);
  }

  noteStep(): void {
    const { world, stills } = this;
    const revision = revisions(world).traits;
    const ids = revision === this.revision ? stills[stills.length - 1].ids : world.ids();
    stills.push({ ids, positions: world.positions(new Float32Array(2 * world.count)), hits: [] });
    this.revision = revision;
  }

  /** Null for a sphere that a source has made since. */
  startOf(id: number): Vector | null {
    const index = this.stills[0].ids.indexOf(id);
    return index < 0 ? null : placeAt(this.stills[0], index);
  }

  /** Up to the last hit noted. */
  pathOf(id: number, radius: number): Vector[] {
    const path = new Path(radius);
    let index = -1;
    for (const still of this.stills) {
      if (still.ids[index] !== id) index = still.ids.indexOf(id);
      if (index >= 0) path.extend(placeAt(still, index));
      for (const hit of still.hits) if (hit.a === id || hit.b === id) path.hit(hit, hit.a === id ? -1 : 1);
    }
    return path.points;
  }
}
