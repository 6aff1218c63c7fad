import type { Command } from '../../simulation/protocol/commands.ts';
import type { Draft, ToWorker } from '../../simulation/protocol/messages.ts';
import { keepOnTable } from '../../simulation/worker/hands.ts';

/** Whether the message may change the scene in a way that autosave should keep. */
export function isEdit(message: ToWorker): boolean {
  if (message.type === 'gesture') return message.gesture.type !== 'take';
  return message.type === 'call' && ['load', 'command', 'restore'].includes(message.call.type);
}

/** A hand's pull becomes a move straight to its goal. */
function commandOf(message: ToWorker, { scene, ids }: Draft): Command | null {
  if (message.type === 'call') return message.call.type === 'command' ? message.call.command : null;
  if (message.type !== 'gesture') return null;
  const { gesture } = message;
  const { id } = gesture;
  const sphere = scene.spheres[ids.indexOf(id)];
  if (!sphere) return null;
  if (gesture.type === 'move')
    return { type: 'set', id, changes: keepOnTable(gesture.to, sphere, scene.table) };
  if (gesture.type === 'take' || !gesture.velocity) return null;
  return { type: 'set', id, changes: { vx: gesture.velocity.x, vy: gesture.velocity.y } };
}

/**
 * The commands that repeat these edits on the draft, once that has been loaded again and its spheres numbered
 * from 0. They stop at a load or an undo, after which the draft no longer applies.
 */
export function commandsAfter(draft: Draft, edits: ToWorker[]): Command[] {
  const commands: Command[] = [];
  for (const message of edits) {
    if (message.type === 'call' && message.call.type !== 'command') break;
    const command = commandOf(message, draft);
    if (!command) continue;
    if (!('id' in command)) commands.push(command);
    else if (draft.ids.includes(command.id)) commands.push({ ...command, id: draft.ids.indexOf(command.id) });
  }
  return commands;
}

/** Whether one of the edits builds a preset again with another option. */
export function changesOption(edits: ToWorker[]): boolean {
  return edits.some(
    (edit) => edit.type === 'call' && edit.call.type === 'load' && edit.call.run !== undefined,
  );
}
