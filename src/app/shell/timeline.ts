import type { Editor } from '../../editor/editor.ts';
import type { Core } from '../../editor/state/core.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { element, labelled, setText } from '../../editor/widgets/dom.ts';

/** The keys of a slider, in terms of time. */
const KEYS: Record<string, (editor: Editor) => Promise<void>> = {
  ArrowLeft: (editor) => editor.step(-1),
  ArrowDown: (editor) => editor.step(-1),
  ArrowRight: (editor) => editor.step(1),
  ArrowUp: (editor) => editor.step(1),
  PageDown: (editor) => editor.seekBy(-1),
  PageUp: (editor) => editor.seekBy(1),
  Home: (editor) => editor.seekTo(-Number.MAX_VALUE),
  End: (editor) => editor.seekTo(Number.MAX_VALUE),
};

function createSlider(editor: Editor): HTMLElement[] {
  const slider = element('input', 'time-slider', { ariaLabel: 'Timeline', title: 'Drag to rewind' });
  Object.assign(slider, { type: 'range', min: '0', max: '1', step: 'any' });
  const clock = element('span', 'time-clock', { ariaHidden: 'true' });
  let busy = false;
  let wanted: number | null = null;

  const showShare = (share: number): void => slider.style.setProperty('--carom-share', String(share));
  const refresh = (): void => {
    const { status, paused } = editor.state.current;
    if (!status) return;
    const { start, end } = status.past;
    const time = status.time.toFixed(paused ? 3 : 1);
    setText(clock, `${time} s`);
    if (busy) return;
    const share = end > start ? (status.time - start) / (end - start) : 1;
    slider.value = String(share);
    showShare(share);
    // A screen reader would read out every change while the slider has the focus.
    slider.setAttribute('aria-valuetext', paused ? `${time} of ${end.toFixed(3)} seconds` : 'Playing');
  };

  // A drag can outrun a large scene: while one move is under way, only the newest place waits.
  const move = async (first?: Promise<void>): Promise<void> => {
    busy = true;
    await editor.report(first);
    while (wanted !== null) {
      const { start = 0, end = 0 } = editor.state.current.status?.past ?? {};
      const time = start + wanted * (end - start);
      wanted = null;
      await editor.report(editor.seekTo(time));
    }
    busy = false;
    refresh();
  };

  slider.addEventListener('pointerdown', () => editor.state.update({ paused: true }));
  slider.addEventListener('input', () => {
    wanted = slider.valueAsNumber;
    showShare(wanted);
    if (!busy) void move();
  });
  slider.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    if (!(busy && event.repeat)) void move(KEYS[event.key](editor));
  });
  editor.state.watch(['status', 'paused'], refresh);
  return [slider, clock];
}

/** The slider that rewinds, the time, and the playback speed. */
export function createTimeline(editor: Editor): HTMLElement {
  const timeline = element('div', 'timeline', ...createSlider(editor), createSpeedList(editor));
  return labelled(timeline, 'group', 'History');
}

/** The playback speeds that the keys reach by halving and doubling. */
const USUAL_SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];

function speedText(speed: number): string {
  return `${formatNumber(speed)}×`;
}

/** Shows the playback speed, marked unless it is 1×, over a list that changes it. */
function createSpeedList({ state }: Pick<Core, 'state'>): HTMLElement {
  const shown = element('span', 'speed-text', { ariaHidden: 'true' });
  const list = element('select', 'speed-list', {
    ariaLabel: 'Speed of playback',
    title: 'Speed of playback (< and >)',
  });
  const box = element('span', 'speed', shown, list);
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
