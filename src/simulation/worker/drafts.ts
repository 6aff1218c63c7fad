import { hasSphere, readSettings, readTraits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Document } from '../history/document.ts';
import { type Setup, worldAt } from '../history/setup.ts';
import { toColumns } from '../protocol/columns.ts';
import type { Command } from '../protocol/commands.ts';
import { type Draft, MOST_DRAFTED_SPHERES, type PackedScene, packScene } from '../protocol/document.ts';
import { type Gesture, keepOnTable } from '../protocol/gestures.ts';

/** Turns documents into drafts. It packs a set-up or an original again only when that has changed. */
export class Drafter {
  private packed = new WeakMap<object, PackedScene>();

  draft({ info: { id, ...cover }, original, run }: Document, present: World): Draft {
    const { setup, thrown } = run.last;
    const outline = { cover, recipe: setup.recipe, byHand: setup.byHand, thrown };
    if (present.count > MOST_DRAFTED_SPHERES) return outline;
    // A draft has no recorded future, so it is taken where no building lies ahead.
    const ahead = run.fork();
    const world = ahead.reachBuilding(present);
    const earlier = this.packed;
    this.packed = new WeakMap();
    const pack = (source: Pick<Setup, 'start' | 'built'>): PackedScene => {
      const key = source.built ?? source.start;
      const make = (): PackedScene =>
        packScene((source.built ? worldAt(source) : source.start.world).toScene());
      const scene = this.packed.get(key) ?? earlier.get(key) ?? make();
      this.packed.set(key, scene);
      return scene;
    };
    const scenes = {
      setup: pack(setup),
      present: packScene(world.toScene()),
      original: original ? pack({ start: original, built: null }) : undefined,
      ids: readTraits(world).ids,
      samples: toColumns(ahead.samplesSoFar(world)),
    };
    return { ...outline, scenes };
  }
}

/** What a gesture comes to where no time can pass: a hand's pull becomes a move straight to its goal. */
export function shortcutOf(gesture: Gesture, paused: boolean, world: World): Command[] {
  const { id } = gesture;
  if (!hasSphere(world, id)) return [];
  const sphere = world.get(id);
  const isPlaced = paused || sphere.fixed;
  if (gesture.type === 'move') {
    const changes = keepOnTable(gesture.to, sphere, readSettings(world).table);
    return [{ type: isPlaced ? 'set' : 'throw', id, changes }];
  }
  if (gesture.type === 'take' || !gesture.velocity || isPlaced) return [];
  return [{ type: 'throw', id, changes: { vx: gesture.velocity.x, vy: gesture.velocity.y } }];
}
