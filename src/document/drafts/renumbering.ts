import { byKind, KINDS, type Kind } from '../../scene/kinds.ts';
import { type Command, kindsAdded, withIds } from '../commands/commands.ts';
import type { Draft, LateEdit } from './draft.ts';

// An opened draft numbers its parts from 0 again, and edits made before that must follow.

/** No part has this id, so what is done to it is refused. */
const UNKNOWN = -1;

/** Follows ids through a list of late edits, learning those that each of them adds. */
export class Renumbering {
  private readonly known = byKind(() => new Map<number, number>());
  /** Whether an id that is not known stays as it is. If not, a source has made its sphere since the draft. */
  private keepsOthers = true;

  /** To the ids that the draft will have when it is opened. Without one, ids stay until `learn` says otherwise. */
  constructor(scenes?: Draft['scenes']) {
    if (!scenes?.ids) return;
    const lists = { ...scenes.partIds, spheres: scenes.ids };
    for (const kind of KINDS) lists[kind]?.forEach((id, place) => void this.known[kind].set(id, place));
    this.keepsOthers = false;
  }

  apply(edit: LateEdit): LateEdit {
    const newId = (kind: Kind, id: number): number =>
      this.known[kind].get(id) ?? (this.keepsOthers ? id : UNKNOWN);
    if (edit.type === 'edit')
      return { ...edit, commands: edit.commands.map((command) => withIds(command, newId)) };
    if (edit.type === 'gesture') {
      const { gesture } = edit;
      return {
        ...edit,
        gesture: { ...gesture, id: newId(gesture.on === 'wall' ? 'walls' : 'spheres', gesture.id) },
      };
    }
    // A rebuild and Start from here number all parts anew themselves.
    if (edit.type === 'rebuild' || edit.type === 'startFromHere') {
      for (const ids of Object.values(this.known)) ids.clear();
      this.keepsOthers = true;
    }
    return edit;
  }

  /** The commands added what had the ids `before`, and now has those `after`. Returns the new ids. */
  learn(commands: Command[], before: number[], after?: number[]): number[] {
    const kinds = kindsAdded(commands);
    return before.map((id, index) => {
      const known = this.known[kinds[index]];
      const newId = after?.[index] ?? (this.keepsOthers ? id : known.size);
      known.set(id, newId);
      return newId;
    });
  }
}
