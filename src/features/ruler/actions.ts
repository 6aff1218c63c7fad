import type { Action, HelpLine } from '../../editor/action.ts';

const group = 'Measuring';

export const RULER: Action = {
  name: 'Ruler',
  keys: ['u'],
  help: { group, text: 'Ruler on, or off' },
  run({ state, stage }) {
    state.update({ ruler: !state.current.ruler });
    stage.querySelector<HTMLElement>('.carom-ruler-end')?.focus({ preventScroll: true });
  },
  feedback: ({ ruler }) => `Ruler ${ruler ? 'on' : 'off'}`,
};

/** The ruler's ends hear these keys by themselves. */
export const RULER_HELP: HelpLine[] = [
  { group, keys: ['Tab', 'Arrows'], text: 'Choose an end of the ruler, and move it' },
  { group, keys: ['Enter'], text: 'Put that end on the nearest centre or wall end' },
];
