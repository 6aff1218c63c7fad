import { FARTHEST_TIP } from '../../document/commands/motion.ts';
import { capturePointer } from '../../editor/input/press.ts';
import { element, labelled, setText } from '../../editor/widgets/dom.ts';
import type { Offset } from '../../engine/types.ts';
import { CENTRE, type Cue } from './cue.ts';
import { describeTip } from './words.ts';

/** In shares of the radius: a key's step, and how near to the middle lines a pointer is drawn onto them. */
const KEY_STEP = { plain: 0.05, fine: 0.01 };
const SNAP = 0.05;
/** A finger hides the tip, so its moves count for less, and it can slide off the ball to see. */
const FINGER_GAIN = 0.5;
const KEYS: Partial<Record<string, Offset>> = {
  ArrowLeft: { side: -1, height: 0 },
  ArrowRight: { side: 1, height: 0 },
  ArrowUp: { side: 0, height: 1 },
  ArrowDown: { side: 0, height: -1 },
};

/** The nearest place, in hundredths of the radius, at which the tip grips. */
export function gripping({ side, height }: Offset): Offset {
  const scale = Math.min(1, FARTHEST_TIP / Math.hypot(side, height));
  // Toward the middle, so that rounding never takes the tip past its limit.
  const hundredths = (share: number): number => Math.trunc(100 * scale * share * (1 + 1e-9)) / 100 + 0;
  return { side: hundredths(side), height: hundredths(height) };
}

function followPointer(ball: HTMLElement, cue: Cue, onEnd: () => void): void {
  let press: { start: PointerEvent; at: Offset } | null = null;
  const radius = (): number => ball.offsetWidth / 2;
  const put = ({ side, height }: Offset): void => {
    const snapped = (share: number): number => (Math.abs(share) < SNAP ? 0 : share);
    cue.setTip(gripping({ side: snapped(side), height: snapped(height) }));
  };
  ball.addEventListener('pointerdown', (start) => {
    if (start.button !== 0) return;
    const { left, top } = ball.getBoundingClientRect();
    const at = { side: (start.clientX - left) / radius() - 1, height: 1 - (start.clientY - top) / radius() };
    capturePointer(ball, start);
    press = { start, at: start.pointerType === 'touch' ? gripping(at) : at };
    put(at);
  });
  ball.addEventListener('pointermove', ({ pointerId, pointerType, clientX, clientY }) => {
    if (press?.start.pointerId !== pointerId) return;
    const { start, at } = press;
    const gain = (pointerType === 'touch' ? FINGER_GAIN : 1) / radius();
    put({
      side: at.side + gain * (clientX - start.clientX),
      height: at.height - gain * (clientY - start.clientY),
    });
  });
  for (const type of ['pointerup', 'pointercancel']) {
    ball.addEventListener(type, () => {
      press = null;
      onEnd();
    });
  }
}

/** A large cue ball, as the player sees it along the cue, on which the tip is set. `onEnd` hears a pointer let go. */
export function createTipBall(cue: Cue, onEnd: () => void): HTMLElement {
  const words = element('span', 'tip-words', { ariaHidden: 'true' });
  const ball = element('div', 'tip-ball', element('span', 'tip-dot'), words, { tabIndex: 0 });
  labelled(ball, 'slider', 'Tip');
  Object.assign(ball, { ariaValueMin: '0', ariaValueMax: String(FARTHEST_TIP) });
  ball.title = 'Where the cue strikes: high to follow, low to draw, left or right for side (E)';
  ball.style.setProperty('--carom-farthest-tip', String(FARTHEST_TIP));
  followPointer(ball, cue, onEnd);
  ball.addEventListener('dblclick', () => cue.setTip(CENTRE));
  ball.addEventListener('keydown', (event) => {
    const way = KEYS[event.key];
    if (!way && event.key !== 'Home') return;
    event.preventDefault();
    const step = event.shiftKey ? KEY_STEP.fine : KEY_STEP.plain;
    const { side, height } = cue.tip;
    cue.setTip(way ? gripping({ side: side + step * way.side, height: height + step * way.height }) : CENTRE);
  });
  const show = (): void => {
    const { side, height } = cue.tip;
    ball.style.setProperty('--carom-side', String(side));
    ball.style.setProperty('--carom-height', String(height));
    setText(words, describeTip(cue.tip));
    ball.ariaValueNow = Math.hypot(side, height).toFixed(2);
    ball.ariaValueText = `${describeTip(cue.tip)}: side ${side}, height ${height}`;
  };
  cue.onChange(show);
  show();
  return ball;
}
