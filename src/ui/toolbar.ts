import type { App } from './app.ts';
import { element } from './dom.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Outlines on a grid of 24 by 24. */
const ICONS = {
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M8.5 5.5v13M15.5 5.5v13',
  step: 'M6 6v12l9-6zM18.5 6v12',
  reset: 'M5 12a7 7 0 1 0 2.2-5.1L4.5 9.5M4.5 5v4.5H9',
  top: 'M3 5.5h18v13H3zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0',
  frame: 'M4 9V5h4M16 5h4v4M20 15v4h-4M8 19H4v-4',
  help: 'M8.5 9a3.5 3.5 0 1 1 5.2 3.1c-1.1.6-1.7 1.2-1.7 2.4M12 18.3v.2',
} as const;

class ToolButton {
  readonly element = element('button', 'tool');
  private readonly path = document.createElementNS(SVG, 'path');

  constructor(
    private readonly key: string,
    press: () => void,
  ) {
    const icon = document.createElementNS(SVG, 'svg');
    icon.setAttribute('viewBox', '0 0 24 24');
    icon.setAttribute('aria-hidden', 'true');
    icon.append(this.path);
    this.element.type = 'button';
    this.element.append(icon);
    this.element.addEventListener('click', press);
  }

  show(icon: keyof typeof ICONS, label: string): this {
    this.path.setAttribute('d', ICONS[icon]);
    this.element.setAttribute('aria-label', label);
    this.element.title = `${label} (${this.key})`;
    return this;
  }
}

/** The buttons for time and camera, under the table. */
export function createToolbar(app: App, showHelp: () => void): HTMLElement {
  const play = new ToolButton('Space', () => app.togglePause());
  const step = new ToolButton('.', () => app.report(app.singleStep())).show('step', 'Single step');
  const reset = new ToolButton('R', () => app.report(app.scenes.reset())).show('reset', 'Reset');
  const top = new ToolButton('T', () => app.toggleTopView()).show('top', 'Top view');
  const frame = new ToolButton('F', () => app.view.frameTable()).show('frame', 'Reset camera');
  const help = new ToolButton('?', showHelp).show('help', 'Keys and gestures');
  play.element.classList.add('carom-primary');
  app.state.watch(['paused'], ({ paused }) =>
    play.show(paused ? 'play' : 'pause', paused ? 'Play' : 'Pause'),
  );
  app.state.watch(['projection'], ({ projection }) =>
    top.element.setAttribute('aria-pressed', String(projection === 'top')),
  );
  const divider = element('span', 'divider');
  const toolbar = element(
    'div',
    'toolbar',
    play.element,
    step.element,
    reset.element,
    divider,
    top.element,
    frame.element,
    help.element,
  );
  toolbar.setAttribute('role', 'group');
  toolbar.setAttribute('aria-label', 'Time and camera');
  return toolbar;
}
