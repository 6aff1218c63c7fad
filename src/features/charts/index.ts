import uPlotStyles from 'uplot/dist/uPlot.min.css?inline';
import type { Editor } from '../../editor/editor.ts';
import type { Controls } from '../../editor/fields/controls.ts';
import {
  closeButton,
  element,
  labelled,
  observeSizes,
  setSentence,
  setText,
} from '../../editor/widgets/dom.ts';
import { confine } from '../../editor/widgets/styles.ts';
import { clamp } from '../../scene/vector.ts';
import type { SWITCHES } from '../../scene/view.ts';
import type { Feature } from '../feature.ts';
import { showBinomial } from './binomial.ts';
import { createEnergyCard, createMomentumCard } from './books-cards.ts';
import type { Card, CardHost } from './card.ts';
import styles from './charts.css?inline';
import { createCountCard } from './count-card.ts';
import { createCounterCard } from './counter-card.ts';
import { createDiagramCard } from './diagram-card.ts';
import { createGasCard } from './gas-card.ts';
import { createMotionCard } from './motion-card.ts';
import { energyLeaks, populationOf } from './population.ts';
import { createPressureCard } from './pressure-card.ts';
import { createSpeedCard } from './speed-card.ts';
import { createTemperatureCard, isHeated } from './temperature-card.ts';

type Chart = [instrument: keyof typeof SWITCHES, label: string, title: string, (host: CardHost) => Card];

/** The cards, from the top of the dock. `label` names the switch in the panel, and `title` heads the card. */
const CHARTS: Chart[] = [
  ['collisionCounter', 'Collision counter', 'Collision count', createCounterCard],
  ['motionChart', 'Motion', 'Motion', createMotionCard],
  ['countChart', 'Counters and pockets', 'Counts of spheres', createCountCard],
  ['pressureChart', 'Pressure and area', 'Pressure (N/m) against area', createPressureCard],
  ['momentumDiagram', 'Momentum diagram', 'Momenta, tip to tail', createDiagramCard],
  ['momentumChart', 'Momentum', 'Momentum (kg·m/s)', createMomentumCard],
  ['speedChart', 'Speeds', 'Speeds (% of spheres)', createSpeedCard],
  ['temperatureChart', 'kT and position', 'kT (J) against position', createTemperatureCard],
  ['gasChart', 'Pressure and hits', 'Pressure and collision rate', createGasCard],
  ['energyChart', 'Energy', 'Energy (J)', createEnergyCard],
];

/** The cards are redrawn ten times a second, or less often if that would take over a tenth of the time. */
const REST = { leastMs: 100, mostMs: 1000, perDrawnMs: 10 };

/** Some 40 seconds of watching. Fast motion makes more rows in that time. */
const SHOWN_ROWS = 400;

/** Keeps a card in the dock for each chart that is switched on. */
function showCharts(editor: Editor, dock: HTMLElement): void {
  const { state, signal } = editor;
  const open = new Map<
    HTMLElement,
    { card: Card; title: string; head: Text; note: HTMLElement; lifetime: AbortController }
  >();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let dueMs = 0;

  const draw = (): void => {
    const frame = editor.loop.shown;
    const { status, speed } = state.current;
    const startMs = performance.now();
    timer = undefined;
    if (!frame || !status) return;
    const population = populationOf(frame.traits);
    const leaks = energyLeaks(status.settings, population, frame);
    const shownRows = Math.round(SHOWN_ROWS * Math.max(1, speed));
    const { measurements } = editor.simulation;
    const readings = { status, frame, population, leaks, shownRows, measurements };
    for (const { card, title, head, note } of open.values()) {
      setSentence(note, card.draw(readings));
      setText(head, card.title ?? title);
    }
    dueMs = startMs + clamp(REST.perDrawnMs * (performance.now() - startMs), REST.leastMs, REST.mostMs);
  };
  const redraw = (): void => {
    if (open.size > 0 && !signal.aborted) timer ??= setTimeout(draw, dueMs - performance.now());
  };

  for (const [instrument, , title, create] of CHARTS) {
    const box = dock.appendChild(labelled(element('div', 'card carom-chart'), 'group', title));
    state.watch(['instruments'], ({ instruments }) => {
      box.hidden = !instruments[instrument];
      if (box.hidden) {
        open.get(box)?.lifetime.abort();
        if (open.delete(box)) box.replaceChildren();
      } else if (!open.has(box)) {
        const lifetime = new AbortController();
        const card = create({ editor, redraw, signal: lifetime.signal });
        const note = element('div', 'card-note');
        const close = closeButton(`Close ${title}`, () => {
          // The focus would otherwise leave the viewer with the button, and take the shortcuts along.
          editor.focusTable();
          editor.setInstruments({ [instrument]: false });
        });
        const head = new Text(title);
        box.append(element('div', 'chart-head', head, close), ...card.parts, note);
        open.set(box, { card, title, head, note, lifetime });
        redraw();
      }
    });
  }
  editor.loop.onFrame(redraw);
  state.watch(['status', 'theme'], redraw);
  observeSizes(signal, redraw).observe(dock);
  signal.addEventListener('abort', () => {
    clearTimeout(timer);
    for (const { lifetime } of open.values()) lifetime.abort();
  });
}

function addFolder(panel: Controls): void {
  const folder = panel.folder('Charts');
  for (const [instrument, label] of [...CHARTS, ['binomial', 'Binomial over bins'] as const]) {
    const toggle = folder.toggle(label, {
      read: ({ instruments }) => instruments[instrument],
      write: (on) => panel.editor.setInstruments({ [instrument]: on }),
    });
    if (instrument === 'temperatureChart')
      folder.showWhile(({ walls, instruments }) => instruments[instrument] || walls.some(isHeated), toggle);
  }
}

export const charts: Feature = {
  // uPlot's rules must leave a host page's own charts alone.
  styles: confine(uPlotStyles, '.carom-plot') + styles,
  panel: { charts: addFolder },
  mount(editor, { dock }) {
    showCharts(editor, dock);
    showBinomial(editor);
  },
};
