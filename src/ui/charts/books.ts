import type { Settings, Vector } from '../../scene/types.ts';
import type { Population } from './population.ts';

// What the laws of conservation promise for a scene.

const present = (causes: (string | false)[]): string[] => causes.filter((cause) => cause !== false);

export const RAILS_TAKE_IT = 'What the spheres lose, the rails take, so the total holds until you change it.';
export const SOFT_RAILS = 'soft rails';

/** What can change the spheres' energy. A hit is lossy only between two spheres of which neither is elastic. */
export function energyLeaks({ table }: Settings, { lossy }: Population): string[] {
  return present([
    lossy > 1 && 'inelastic or sticking hits',
    table.restitution < 1 && SOFT_RAILS,
    table.friction > 0 && 'friction',
  ]);
}

/** What can change the momentum of spheres and rails together, along one axis. */
export function momentumLeaks(settings: Settings, { pegs, lossy }: Population, axis: keyof Vector): string[] {
  return present([
    settings.gravity[axis] !== 0 && 'the tilt',
    settings.table.friction > 0 && 'friction',
    pegs > 0 && 'pegs',
    settings.rules === 'classic' && lossy > 1 && 'the classic rules',
  ]);
}
