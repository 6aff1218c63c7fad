import { createActionButton } from '../../editor/actions/buttons.ts';
import { SKIP_TO_REST } from '../../editor/actions/time.ts';
import type { Action, Editor } from '../../editor/editor.ts';
import { clothHolds } from '../../editor/state/state.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { button, element, iconButton, setText } from '../../editor/widgets/dom.ts';
import { mayAim, mayEdit } from '../../scene/access.ts';
import { createCard, createChoice, toggleFocus } from '../widgets.ts';
import { type Cue, powerAt, speedAt } from './cue.ts';
import { hasStandingCue, mayShowCard } from './stance.ts';
import { createTipBall } from './tip-ball.ts';
import type { AimTool } from './tool.ts';
import { PREVIEW_NAMES } from './words.ts';

/** Degrees for a press of a button that turns the cue. */
const NUDGE = 0.1;
/** A button that is held repeats after so long, and so often. */
const REPEAT_MS = { first: 350, next: 50 };
const POWER_STEPS = 200;
const ICONS = { anticlockwise: 'm14.5 6-6 6 6 6', clockwise: 'm9.5 6 6 6-6 6' };

const BEHIND_CUE: Action = {
  name: 'Behind the cue',
  tooltip: 'Stand the camera behind the cue',
  icon: 'M9 9.5a3 3 0 1 0 6 0a3 3 0 1 0-6 0M11.4 15 10.5 21h3l-.9-6zM3 17 6.5 4h11L21 17',
  keys: ['q'],
  help: { group: 'Aim', text: 'In a game, look from behind the cue' },
  isAllowed: mayAim,
  applies: hasStandingCue,
  isOn: ({ isBehindCue }) => isBehindCue,
  run({ state }) {
    const isBehindCue = !state.current.isBehindCue && hasStandingCue(state.current);
    // In two steps, since a change of projection sends the camera home.
    if (isBehindCue) state.update({ projection: 'perspective' });
    state.update({ isBehindCue });
  },
};

/** The keys can reach the tip from the table, and go back. */
function reachTip(ball: HTMLElement): Action {
  return {
    name: 'Set the tip',
    keys: ['e'],
    help: { group: 'Aim', text: 'Give the arrows to the cue’s tip, or take them back' },
    isAllowed: mayAim,
    run: (editor) => toggleFocus(editor, ball),
  };
}

function createNudge({ signal }: Editor, cue: Cue, way: keyof typeof ICONS): HTMLElement {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasRepeated = false;
  const turn = (): void =>
    cue.adjust({ angle: (cue.stroke?.angle ?? 0) + (way === 'clockwise' ? -NUDGE : NUDGE) });
  const repeat = (): void => {
    hasRepeated = true;
    turn();
    timer = setTimeout(repeat, REPEAT_MS.next);
  };
  const node = iconButton(ICONS[way], `Turn ${way}`, () => {
    if (!hasRepeated) turn();
    hasRepeated = false;
  });
  node.addEventListener('pointerdown', () => {
    hasRepeated = false;
    timer = setTimeout(repeat, REPEAT_MS.first);
  });
  node.addEventListener('contextmenu', (event) => event.preventDefault());
  for (const type of ['pointerup', 'pointercancel', 'pointerleave'])
    node.addEventListener(type, () => clearTimeout(timer));
  signal.addEventListener('abort', () => clearTimeout(timer));
  return node;
}

function createPower(tool: AimTool): HTMLElement {
  const { cue } = tool;
  const slider = element('input', 'power-slider', { type: 'range', ariaLabel: 'Power' });
  Object.assign(slider, { min: 0, max: POWER_STEPS, value: 0 });
  const speed = element('span', 'power-speed');
  slider.addEventListener('input', () =>
    cue.adjust({ size: speedAt(slider.valueAsNumber / POWER_STEPS, tool.topSpeed) }),
  );
  cue.onChange(() => {
    const size = cue.stroke?.size;
    const power = size === undefined ? 0 : powerAt(size, tool.topSpeed);
    slider.valueAsNumber = Math.round(POWER_STEPS * power);
    slider.style.setProperty('--carom-power', String(power));
    setText(speed, size === undefined ? '' : `${formatNumber(Number(size.toPrecision(3)))} m/s`);
    slider.ariaValueText = speed.textContent;
  });
  const words = element(
    'div',
    'power-words',
    { ariaHidden: 'true' },
    element('span', 'power-name', 'Power'),
    speed,
  );
  return element('div', 'power', words, slider);
}

/** The tip, wherever the cloth has hold; and for a cue that stands by, the power and the button that shoots. */
export function createCueCard(editor: Editor, tool: AimTool): HTMLElement {
  const { state, actions } = editor;
  const { cue } = tool;
  const shoot = (): unknown => cue.hold === 'standing' && editor.report(tool.keys.enter());
  const tip = createTipBall(cue, () => editor.focusTable());
  const angle = element('span', 'cue-angle');
  const shooter = button('shoot carom-main', 'Shoot', 'Shoot', shoot);
  shooter.title = 'Shoot (Enter)';
  const preview = createChoice(editor, 'Preview', PREVIEW_NAMES, (preview) =>
    editor.setInstruments({ preview }),
  );
  const skip = button('skip carom-card-button', 'Skip the wait', 'Skip the wait', () =>
    actions.run(SKIP_TO_REST),
  );
  skip.title = 'Go on to when the balls have stopped (X)';
  const turning = element(
    'div',
    'cue-turning',
    createNudge(editor, cue, 'anticlockwise'),
    angle,
    createNudge(editor, cue, 'clockwise'),
  );
  const options = element(
    'div',
    'cue-options',
    turning,
    preview.element,
    createActionButton(editor, BEHIND_CUE),
  );
  const stroke = element('div', 'cue-stroke', createPower(tool), skip, shooter);
  const card = createCard('cue-card', 'Cue', tip, element('div', 'cue-controls', stroke, options));
  actions.add(BEHIND_CUE, reachTip(tip));

  // After a pointer's press, the arrows are to turn the cue again, and Enter is to shoot.
  card.addEventListener('click', ({ detail, target }) => {
    if (detail > 0 && !(target as Element).closest('select')) editor.focusTable();
  });
  card.addEventListener('keydown', ({ key, repeat, target }) => {
    if (key !== 'Enter' || repeat || !(target as Element).matches('[role="slider"], input')) return;
    editor.focusTable();
    editor.report(tool.keys.enter());
  });
  const refresh = (): void => {
    const { current } = state;
    const stands = hasStandingCue(current);
    const isIdle = stands && cue.hold !== 'standing' && cue.hold !== 'taken';
    card.toggleAttribute('hidden', !(stands || (mayShowCard(current) && clothHolds(current))));
    card.classList.toggle('carom-cue-stands', stands);
    card.classList.toggle('carom-cue-idle', isIdle);
    card.classList.toggle('carom-cue-shown', cue.hold === 'shown');
    tip.hidden = !clothHolds(current);
    // A reader who may only throw has the preview that the author chose.
    preview.element.hidden = !mayEdit(current.access);
    stroke.hidden = turning.hidden = !stands;
    if (skip.matches(':focus') && !actions.applies(SKIP_TO_REST)) editor.focusTable();
    skip.hidden = !isIdle || !actions.applies(SKIP_TO_REST);
    shooter.ariaDisabled = String(isIdle);
    setText(angle, cue.stroke ? `${cue.stroke.angle.toFixed(1)}°` : '');
    preview.show(current.instruments.preview);
  };
  cue.onChange(refresh);
  state.watch(['status', 'tool', 'access', 'instruments', 'shootable', 'turn', 'sphereLabels'], refresh);
  return card;
}
