import type { Core } from '../../editor/state/core.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { element, setText } from '../../editor/widgets/dom.ts';

/** Those that the keys reach by halving and doubling. */
const USUAL_SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];

export function speedText(speed: number): string {
  return `${formatNumber(speed)}×`;
}

/** Shows the playback speed, marked unless it is 1×, over a list that changes it. */
export function createSpeedList({ state }: Pick<Core, 'state'>): HTMLElement {
  const shown = element('span', 'speed-text');
  const list = element('select', 'speed-list');
  const box = element('span', 'speed', shown, list);
  shown.setAttribute('aria-hidden', 'true');
  list.title = 'Speed of playback (< and >)';
  list.setAttribute('aria-label', 'Speed of playback');
  list.addEventListener('change', () => state.update({ speed: Number(list.value) }));
  state.watch(['speed'], ({ speed }) => {
    const speeds = [...new Set([...USUAL_SPEEDS, speed])].sort((a, b) => a - b);
    list.replaceChildren(...speeds.map((each) => new Option(speedText(each), String(each))));
    list.value = String(speed);
    setText(shown, speedText(speed));
    box.classList.toggle('carom-marked', speed !== 1);
  });
  return box;
}
