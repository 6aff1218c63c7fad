import type { Action } from '../../editor/action.ts';
export const KEEP_RUN: Action = {
  name: 'Keep this run',
  keys: ['k'],
  help: { group: 'Measuring', text: 'Keep this run, to compare' },
  run: ({ runs }) => runs.keep(),
};
