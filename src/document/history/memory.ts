import { readSettings } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Command } from '../commands/commands.ts';
import { growthOf, type Layout, layoutOf } from '../commands/resizing.ts';
import { type Mix, mixOf } from '../commands/whole-scene.ts';

/** What a change to the whole scene has overwritten, so that the way back leads to the scene as it was. */
export interface Memory {
  mix?: Mix;
  /** The layout is kept only while the table is smaller than it was, and nothing has been built on it since. */
  layout?: Layout;
}

/** The command with all that it needs of the past, so that it can be replayed. Call before it is done. */
export function withMemory(command: Command, { mix, layout }: Memory, world: World): Command {
  if (command.type === 'setAllModes') return { ...command, mix: mixOf(world) ?? mix };
  if (command.type !== 'configure') return command;
  const before = layout ?? (growthOf(world, command.changes) < 0 ? layoutOf(world) : undefined);
  return before ? { ...command, before } : command;
}

/** After a command that builds has been done to `world`. */
export function memoryAfter(memory: Memory, done: Command, world: World): Memory {
  if (done.type === 'setAllModes') return { ...memory, mix: done.mix };
  if (done.type === 'setAllRestitutions') return memory;
  if (done.type !== 'configure' || !done.before) return { mix: memory.mix };
  const { width, height } = readSettings(world).table;
  return {
    mix: memory.mix,
    layout: width < done.before.width || height < done.before.height ? done.before : undefined,
  };
}
