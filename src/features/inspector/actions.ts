import type { Action } from '../../editor/action.ts';
import { mayMoveTime } from '../../editor/actions/time.ts';
export const RUN_TO_COLLISION: Action = {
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
