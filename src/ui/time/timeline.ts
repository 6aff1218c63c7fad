import type { App } from '../app.ts';
import { element, setText } from '../dom.ts';
import { iconButton, showIcon } from './parts.ts';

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

/** The strip under the table: undo and redo, the timeline, the run to the next collision, and sound. */
export function createTimeline(app: App): { element: HTMLElement; collisionButton: HTMLElement } {
  const undo = iconButton('undo', 'Undo', () => app.report(app.undo()));
  const redo = iconButton('redo', 'Redo', () => app.report(app.redo()));
  const collisionButton = iconButton('collision', 'Run to the next collision', () =>
    app.report(app.runToCollision()),
  );
  const sound = iconButton('muted', 'Sound', () => app.toggleSound());
  // A button that is disabled outright would lose the focus.
  app.state.watch(['status'], ({ status }) => {
    undo.ariaDisabled = String(!status?.canUndo);
    redo.ariaDisabled = String(!status?.canRedo);
  });
  app.state.watch(['sound'], (state) => {
    sound.ariaPressed = String(state.sound);
    showIcon(sound, state.sound ? 'sound' : 'muted');
  });
  const strip = element('div', 'timeline', undo, redo, ...createSlider(app), collisionButton, sound);
  strip.setAttribute('role', 'group');
  strip.setAttribute('aria-label', 'History');
  return { element: strip, collisionButton };
}
