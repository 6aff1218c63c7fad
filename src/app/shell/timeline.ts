import type { App } from '../../editor/control/editor.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import { createSpeedList } from './speed-list.ts';

/** The keys of a slider, in terms of time. */
const KEYS: Record<string, (app: App) => Promise<void>> = {
  ArrowLeft: (app) => app.stepBack(),
  ArrowDown: (app) => app.stepBack(),
  ArrowRight: (app) => app.singleStep(),
  ArrowUp: (app) => app.singleStep(),
  PageDown: (app) => app.seekBy(-1),
  PageUp: (app) => app.seekBy(1),
  Home: (app) => app.seekTo(-Number.MAX_VALUE),
  End: (app) => app.seekTo(Number.MAX_VALUE),
};

function createSlider(app: App): HTMLElement[] {
  const slider = element('input', 'time-slider');
  Object.assign(slider, { type: 'range', min: '0', max: '1', step: 'any', title: 'Drag to rewind' });
  slider.setAttribute('aria-label', 'Timeline');
  const clock = element('span', 'time-clock');
  clock.setAttribute('aria-hidden', 'true');
  let busy = false;
  let wanted: number | null = null;

  const showShare = (share: number): void => slider.style.setProperty('--carom-share', String(share));
  const refresh = (): void => {
    const { status, paused } = app.state.current;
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

  // The hand can outrun a large scene: while one move is under way, only the newest place waits.
  const move = async (first?: Promise<void>): Promise<void> => {
    busy = true;
    await app.report(first);
    while (wanted !== null) {
      const { start = 0, end = 0 } = app.state.current.status?.past ?? {};
      const time = start + wanted * (end - start);
      wanted = null;
      await app.report(app.seekTo(time));
    }
    busy = false;
    refresh();
  };

  slider.addEventListener('pointerdown', () => app.state.update({ paused: true }));
  slider.addEventListener('input', () => {
    wanted = slider.valueAsNumber;
    showShare(wanted);
    if (!busy) void move();
  });
  slider.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    if (!(busy && event.repeat)) void move(KEYS[event.key](app));
  });
  app.state.watch(['status', 'paused'], refresh);
  return [slider, clock];
}

/** The slider that rewinds, the time, and the playback speed. */
export function createTimeline(app: App): HTMLElement {
  const timeline = element('div', 'timeline', ...createSlider(app), createSpeedList(app));
  timeline.setAttribute('role', 'group');
  timeline.setAttribute('aria-label', 'History');
  return timeline;
}
