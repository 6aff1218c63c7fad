import type { Command } from '../../document/commands/commands.ts';
import { setPart } from '../../document/commands/part-commands.ts';
import type { WallChanges, WallState, ZoneChanges, ZoneState } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import type { Parts } from '../fields/part-fields.ts';
import { selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';

type Host = Pick<Editor, 'state' | 'scenes'>;

/** `alone` gives the worker's fresher word on one that is selected by itself. */
function selectedParts<Part extends { id: number }, Changes>(
  { state, scenes }: Host,
  among: (state: EditorState) => [all: readonly Part[], ids: readonly number[]],
  alone: (state: EditorState) => Part | undefined,
  commandFor: (id: number, changes: Changes) => Command,
): Parts<Part, Changes> {
  let known: { all?: readonly Part[]; ids?: readonly number[]; parts: Part[] } = { parts: [] };
  const list = (current: EditorState): Part[] => {
    const part = alone(current);
    if (part) return [part];
    const [all, ids] = among(current);
    if (all !== known.all || ids !== known.ids) {
      const wanted = new Set(ids);
      known = { all, ids, parts: all.filter(({ id }) => wanted.has(id)) };
    }
    return known.parts;
  };
  return {
    list,
    async change(changesFor, stroke) {
      const commands = list(state.current).flatMap((part) => {
        const changes = changesFor(part);
        return changes === undefined ? [] : commandFor(part.id, changes);
      });
      if (commands.length > 0) await scenes.edit(commands, stroke);
    },
  };
}

export function selectedWalls(editor: Host): Parts<WallState, WallChanges> {
  return selectedParts(
    editor,
    ({ walls, selection }) => [walls, selection.walls],
    (state) => selectedPart(state, 'walls'),
    (id, changes: WallChanges) => setPart('walls', id, changes),
  );
}

export function selectedZones(editor: Host): Parts<ZoneState, ZoneChanges> {
  return selectedParts(
    editor,
    ({ zones, selection }) => [zones, selection.zones],
    (state) => selectedPart(state, 'zones'),
    (id, changes: ZoneChanges) => setPart('zones', id, changes),
  );
}
