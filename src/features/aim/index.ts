import { GESTURES } from '../../editor/action.ts';
import type { ToolInfo } from '../../editor/toolbox/tool.ts';
import { mayAim } from '../../scene/access.ts';
import type { Feature } from '../feature.ts';
import aimStyles from './aim.css?inline';
import cardStyles from './card.css?inline';
import { createCueCard } from './card.ts';
import { AimTool } from './tool.ts';

const AIM_TOOL: ToolInfo = {
  name: 'aim',
  label: 'Aim',
  key: '2',
  icon: 'M10 10.5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M3 21l5.8-5.8M18.6 5.4h.01M21 3h.01',
  hint: 'Pull back from a sphere, and let go',
  keyHint: 'N chooses a sphere, left and right turn, up and down set the speed, and Enter shoots.',
  help: [
    { group: GESTURES, keys: ['Pull back, with Aim'], text: 'See the shot; let go to play it' },
    { group: 'Aim', keys: ['N', 'P'], text: 'Choose the sphere to shoot' },
    { group: 'Aim', keys: ['←', '→'], text: 'Turn; finely with Shift, far with Ctrl' },
    { group: 'Aim', keys: ['↑', '↓'], text: 'Harder, or softer; likewise' },
    { group: 'Aim', keys: ['Enter', 'Esc'], text: 'Shoot, or cancel' },
  ].map((line) => ({ ...line, isAllowed: mayAim })),
  create: (editor, redraw) => new AimTool(editor, redraw),
};

/** The Aim tool, which shows what a shot will do before it is played, and its card. */
export const aim: Feature = {
  styles: aimStyles + cardStyles,
  tools: [AIM_TOOL],
  mount(editor, { dock, tools }) {
    dock.append(createCueCard(editor, tools.toolNamed('aim') as AimTool));
  },
};
