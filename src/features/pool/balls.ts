import { element } from '../../editor/widgets/dom.ts';
import { ballColor } from '../../presets/colors.ts';
import { FIRST_STRIPE } from '../../scene/pool-balls.ts';

function createBall(number: number): HTMLElement {
  const ball = element('li', 'ball', element('span', 'ball-number', String(number)));
  ball.classList.toggle('carom-striped', number >= FIRST_STRIPE);
  ball.style.setProperty('--carom-ball', ballColor(number));
  return ball;
}

/** A channel of small balls, which screen readers call `label`. */
export function createChannel(label: string): HTMLElement {
  return element('ol', 'tray-balls', { ariaLabel: label });
}

/** Leaves alone the balls that are there already, so that only a new one rolls in. */
export function showBalls(channel: HTMLElement, numbers: readonly number[], places: number): void {
  for (const ball of [...channel.children]) if (!numbers.includes(Number(ball.textContent))) ball.remove();
  for (const [at, number] of numbers.entries()) {
    const there = channel.children[at] ?? null;
    if (there?.textContent !== String(number)) channel.insertBefore(createBall(number), there);
  }
  while (channel.children.length > numbers.length) channel.lastChild?.remove();
  channel.style.setProperty('--carom-places', String(Math.max(places, numbers.length, 1)));
}
