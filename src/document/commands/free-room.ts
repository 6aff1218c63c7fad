import { findRoom } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import type { Command } from './commands.ts';

/**
 * The commands without the spheres that are `onlyWhereFree` and have no room. The page's picture is a moment
 * old, so only the world can tell. What is recorded then adds exactly the spheres that it lists.
 */
export function withoutCrowding(world: World, commands: Command[]): Command[] {
  return commands.flatMap((command) => {
    if (command.type !== 'addMany' || !command.onlyWhereFree) return command;
    const circles = command.spheres.map(({ x, y, radius = DEFAULT_SPHERE.radius }) => ({ x, y, radius }));
    const places = findRoom(world, circles);
    const spheres = command.spheres.filter((_, index) => places[index]);
    return spheres.length > 0 ? { ...command, spheres } : [];
  });
}
