import type { Status } from '../../runtime/protocol/messages.ts';
import type { Traits } from '../../scene/types.ts';

/** Like the spheres on the table, and no larger than fits on it. */
export function typicalTraits({ census, settings: { table } }: Status): Traits {
  const { typical, mode, restitution } = census;
  return {
    radius: Math.min(typical.radius, table.width / 2, table.height / 2),
    mass: typical.mass,
    mode: mode === 'mixed' ? 'elastic' : mode,
    restitution,
  };
}
