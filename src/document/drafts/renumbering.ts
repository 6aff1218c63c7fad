import { byKind, NOUNS } from '../../scene/kinds.ts';
import { type Command, type Subject, subjectOf, subjectsAdded } from '../commands/commands.ts';
import type { Draft, LateEdit } from './draft.ts';

// An opened draft numbers its spheres, walls and zones from 0 again, and edits made before that must follow.

/** Gives the new id for an old one. */
type NewId = (subject: Subject, id: number) => number;

/** No sphere, wall or zone has this id, so what is done to it is refused. */
const UNKNOWN = -1;

function renumberCommand(command: Command, newId: NewId): Command {
  if ('ids' in command) return { ...command, ids: command.ids.map((id) => newId('sphere', id)) };
  if ('selection' in command) {
    const selection = byKind((kind) => command.selection[kind].map((id) => newId(NOUNS[kind], id)));
    return { ...command, selection };
  }
  return 'id' in command ? { ...command, id: newId(subjectOf(command), command.id) } : command;
}

/** Follows ids through a list of late edits, learning those that each of them adds. */
export class Renumbering {
  private readonly known: Record<Subject, Map<number, number>> = {
    sphere: new Map(),
    wall: new Map(),
    zone: new Map(),
  };
  /** Whether an id that is not known stays as it is. If not, a source has made its sphere since the draft. */
  private keepsOthers = true;

  /** To the ids that the draft will have when it is opened. Without one, ids stay until `learn` says otherwise. */
  constructor(scenes?: Draft['scenes']) {
    if (!scenes?.ids) return;
    const lists = { sphere: scenes.ids, wall: scenes.wallIds, zone: scenes.zoneIds };
    for (const subject of ['sphere', 'wall', 'zone'] as const)
      lists[subject]?.forEach((id, place) => void this.known[subject].set(id, place));
    this.keepsOthers = false;
  }

  apply(edit: LateEdit): LateEdit {
    const newId: NewId = (subject, id) => this.known[subject].get(id) ?? (this.keepsOthers ? id : UNKNOWN);
    if (edit.type === 'edit')
      return { ...edit, commands: edit.commands.map((command) => renumberCommand(command, newId)) };
    if (edit.type === 'gesture') {
      const { gesture } = edit;
      return { ...edit, gesture: { ...gesture, id: newId(gesture.on ?? 'sphere', gesture.id) } };
    }
    // These number everything anew themselves.
    if (edit.type === 'rebuild' || edit.type === 'startFromHere') {
      for (const ids of Object.values(this.known)) ids.clear();
      this.keepsOthers = true;
    }
    return edit;
  }

  /** The commands added what had the ids `before`, and now has those `after`. Returns the new ids. */
  learn(commands: Command[], before: number[], after?: number[]): number[] {
    const subjects = subjectsAdded(commands);
    return before.map((id, index) => {
      const known = this.known[subjects[index]];
      const newId = after?.[index] ?? (this.keepsOthers ? id : known.size);
      known.set(id, newId);
      return newId;
    });
  }
}
