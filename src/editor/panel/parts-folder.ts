import type { Command } from '../../document/commands/commands.ts';
import { singlesOut } from '../../scene/access.ts';
import { type Kind, type ListedKind, NOUNS, type PartChanges, type PartState } from '../../scene/kinds.ts';
import { groupBy } from '../../scene/lists.ts';
import type { Editor } from '../editor.ts';
import type { Condition, Controls } from '../fields/controls.ts';
import type { Parts } from '../fields/part-fields.ts';
import { select, selectedId, selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { capitalize } from '../text/format.ts';

/** What the page calls a part, apart from its label. */
export interface NamedPart {
  id: number;
  name: string;
  label?: string;
}

const NONE = -1;
/** A longer list would be slow to build, and no use to choose from. */
const MOST_LISTED = 1000;

/** The selected parts of one kind. */
export function selectedParts<K extends ListedKind>(
  { state, scenes }: Pick<Editor, 'state' | 'scenes'>,
  kind: K,
): Parts<PartState<K>, PartChanges<K>> {
  let known: { all?: unknown; ids?: unknown; parts: PartState<K>[] } = { parts: [] };
  const list = (current: EditorState): PartState<K>[] => {
    // The status is fresher than the list, but describes only a part that is selected alone.
    const part = selectedPart(current, kind);
    if (part) return [part];
    const [all, ids] = [current[kind] as readonly PartState<K>[], current.selection[kind]];
    if (all !== known.all || ids !== known.ids) {
      const wanted = new Set(ids);
      known = { all, ids, parts: all.filter(({ id }) => wanted.has(id)) };
    }
    return known.parts;
  };
  return {
    list,
    async change(changesFor, stroke) {
      // Parts that change alike share a command, since there may be thousands.
      const alike = groupBy(list(state.current), (part) => JSON.stringify(changesFor(part)));
      const commands = [...alike.values()].flatMap((parts): Command[] => {
        const changes = changesFor(parts[0]);
        return changes ? [{ type: 'set', kind, ids: parts.map(({ id }) => id), changes }] : [];
      });
      if (commands.length > 0) await scenes.edit(commands, stroke);
    },
  };
}

/** A folder that shows once the table has such a part. It begins with a list to select from. */
export function addListFolder(
  panel: Controls,
  kind: ListedKind,
  namesIn: (state: EditorState) => NamedPart[],
): Controls {
  const { state } = panel.editor;
  const folder = panel.folder(capitalize(kind));
  folder.openWhile((current) => current.selection[kind].length > 0 || singlesOut(current.access, 'walls'));
  panel.showWhile((current) => current[kind].length > 0, folder.gui);
  const list = folder.choice<number>(
    `Selected ${NOUNS[kind]}`,
    { None: NONE },
    {
      read: (current) => selectedId(current, kind) ?? (current.selection[kind].length > 0 ? undefined : NONE),
      write: (id) => select(state, kind, id === NONE ? null : id),
    },
  );
  let listed = '';
  state.watch([kind, 'selection'], (current) => {
    const parts = namesIn(current).filter(
      ({ id }, at) => at < MOST_LISTED || id === selectedId(current, kind),
    );
    const entries = parts.map(({ name, id, label = '' }) => [`${name} ${label}`.trim(), id]);
    const text = JSON.stringify(entries);
    if (text !== listed) list.options(Object.fromEntries([['None', NONE], ...entries]));
    listed = text;
  });
  state.watch(['selection', 'tool'], (current) => {
    if (selectedId(current, kind) === null) return;
    folder.gui.open();
    // While drawing, the options for the next part stay in view.
    if (current.tool === 'hand' || current.tool === 'select') panel.scrollTo(folder);
  });
  return folder;
}

/** For a part that is selected alone, unless the button is `isRedundant`. */
export function addRemoveButton(folder: Controls, kind: Kind, isRedundant?: Condition): void {
  const applies: Condition = (state) => selectedId(state, kind) !== null && !isRedundant?.(state);
  folder.button('Remove', () => folder.editor.selected.remove(), applies);
}

/** A tool's options are for the next part that it makes. This button leads to the fields of the last. */
export function addEditButton(options: Controls, kind: ListedKind): void {
  const { editor } = options;
  const edit = options.button(
    `Edit the selected ${NOUNS[kind]}`,
    () => {
      editor.focusTable();
      editor.state.update({ tool: 'select' });
    },
    (state) => selectedId(state, kind) !== null,
  );
  edit.domElement.title = 'The options below are for the next one.';
}
