import { hasSphere, readWall } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Kind, PartState } from '../../scene/kinds.ts';

interface PartModel<K extends Kind> {
  present(world: World, ids: readonly number[]): number[];
  read(world: World, ids: readonly number[]): PartState<K>[];
}

export const PARTS: { [K in Kind]: PartModel<K> } = {
  spheres: {
    present: (world, ids) => ids.filter((id) => hasSphere(world, id)),
    read: (world, ids) => ids.filter((id) => hasSphere(world, id)).map((id) => world.get(id)),
  },
  walls: {
    present: (world, ids) => ids.filter((id) => readWall(world, id)),
    read: (world, ids) => ids.flatMap((id) => readWall(world, id) ?? []),
  },
  zones: {
    present: (world, ids) => PARTS.zones.read(world, ids).map(({ id }) => id),
    read: (world, ids) => (ids.length > 0 ? world.zones().filter(({ id }) => ids.includes(id)) : []),
  },
};
