import { mayMoveTime } from '../../editor/actions/time.ts';
import type { Action } from '../../editor/editor.ts';
import type { Feature } from '../feature.ts';
import { createInspectorCard } from './card.ts';
import styles from './inspector.css?inline';
import { showHitMarks } from './marks.ts';

declare module '../../editor/state/state.ts' {
  interface EditorState {
    /** Whether the collision inspector is open. */
    inspecting?: boolean;
  }
}

const RUN_TO_COLLISION: Action = {
  name: 'Run to the next collision',
  icon: 'M2 14a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 14a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 3v3.5M7.5 4 9 6M16.5 4 15 6',
  bar: 'time',
  keys: ['c'],
  help: { group: 'Time', text: 'Run to the next collision' },
  isAllowed: mayMoveTime,
  async run(editor) {
    await editor.travel({ type: 'runToCollision' });
    editor.state.update({ inspecting: true });
  },
};

/** Runs to the next collision, and shows its numbers in a card and its impulses on the table. */
export const inspector: Feature = {
  styles,
  actions: [RUN_TO_COLLISION],
  mount(editor, { dock, marks }) {
    dock.append(createInspectorCard(editor, () => editor.actions.run(RUN_TO_COLLISION)));
    showHitMarks(editor, marks);
  },
};
