import uPlotStyles from 'uplot/dist/uPlot.min.css?inline';
import type { Editor } from '../../editor/editor.ts';
import type { Controls } from '../../editor/fields/controls.ts';
import { closeButton, element, setSentence } from '../../editor/widgets/dom.ts';
import { confine } from '../../editor/widgets/styles.ts';
import type { Instruments } from '../../scene/view.ts';
import type { Feature } from '../feature.ts';
import { showBinomial } from './binomial.ts';
import { createEnergyCard, createMomentumCard } from './books-cards.ts';
import type { Card, CardHost } from './card.ts';
import styles from './charts.css?inline';
import { createCountCard } from './count-card.ts';
import { createCounterCard } from './counter-card.ts';
import { createDiagramCard } from './diagram-card.ts';
import { createGasCard } from './gas-card.ts';
import { createPressureCard } from './pressure-card.ts';
import { createSpeedCard } from './speed-card.ts';

interface ChartKind {
  instrument: keyof Instruments & (`${string}Chart` | 'momentumDiagram' | 'collisionCounter');
  /** The name of its switch in the panel. */
  label: string;
  /** The heading of its card. */
  title: string;
  create(host: CardHost): Card;
}

/** The cards, from the top of the dock. */
const CHARTS: ChartKind[] = [
  {
    instrument: 'collisionCounter',
    label: 'Collision counter',
    title: 'Collision count',
    create: createCounterCard,
  },
  {
    instrument: 'countChart',
    label: 'Counters and pockets',
    title: 'Counts of spheres',
    create: createCountCard,
  },
  {
    instrument: 'pressureChart',
    label: 'Pressure and area',
    title: 'Pressure (N/m) against area',
    create: createPressureCard,
  },
  {
    instrument: 'momentumDiagram',
    label: 'Momentum diagram',
    title: 'Momenta, tip to tail',
    create: createDiagramCard,
  },
  { instrument: 'momentumChart', label: 'Momentum', title: 'Momentum (kg·m/s)', create: createMomentumCard },
  { instrument: 'speedChart', label: 'Speeds', title: 'Speeds (% of spheres)', create: createSpeedCard },
  {
    instrument: 'gasChart',
    label: 'Pressure and hits',
    title: 'Pressure and collision rate',
    create: createGasCard,
  },
  { instrument: 'energyChart', label: 'Energy', title: 'Energy (J)', create: createEnergyCard },
];

/** The cards are redrawn ten times a second, or less often if that would take over a tenth of the time. */
const REST = { leastMs: 100, mostMs: 1000, perDrawnMs: 10 };

/** Some 40 seconds of watching. Fast motion makes more rows in that time. */
const SHOWN_ROWS = 400;

/** Keeps a card in the dock for each chart that is switched on. */
class Charts {
  private readonly open = new Map<ChartKind, { card: Card; note: HTMLElement; lifetime: AbortController }>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private dueMs = 0;

  constructor(
    private readonly editor: Editor,
    dock: HTMLElement,
  ) {
    editor.onFrame(() => this.requestDraw());
    editor.state.watch(['status', 'theme'], () => this.requestDraw());
    for (const kind of CHARTS) {
      const box = element('div', 'card carom-chart');
      box.hidden = true;
      box.setAttribute('role', 'group');
      box.setAttribute('aria-label', kind.title);
      dock.append(box);
      editor.state.watch(['instruments'], ({ instruments }) => {
        if (instruments[kind.instrument] === this.open.has(kind)) return;
        if (this.open.has(kind)) this.closeCard(kind, box);
        else this.openCard(kind, box);
      });
    }
    const observer = new ResizeObserver(() => this.requestDraw());
    observer.observe(dock);
    editor.signal.addEventListener('abort', () => {
      observer.disconnect();
      clearTimeout(this.timer);
      for (const { lifetime } of this.open.values()) lifetime.abort();
      this.open.clear();
    });
  }

  private openCard(kind: ChartKind, box: HTMLElement): void {
    const lifetime = new AbortController();
    const card = kind.create({ redraw: () => this.requestDraw(), signal: lifetime.signal });
    const note = element('div', 'card-note');
    const close = closeButton(`Close ${kind.title}`, () => {
      // The focus would otherwise leave the viewer with the button, and take the shortcuts along.
      this.editor.focusTable();
      this.editor.setInstruments({ [kind.instrument]: false });
    });
    box.append(element('div', 'chart-head', kind.title, close), ...card.parts, note);
    box.hidden = false;
    this.open.set(kind, { card, note, lifetime });
    this.requestDraw();
  }

  private closeCard(kind: ChartKind, box: HTMLElement): void {
    this.open.get(kind)?.lifetime.abort();
    this.open.delete(kind);
    box.replaceChildren();
    box.hidden = true;
  }

  private requestDraw(): void {
    if (this.open.size === 0 || this.timer !== undefined) return;
    this.timer = setTimeout(() => this.draw(), this.dueMs - performance.now());
  }

  private draw(): void {
    const frame = this.editor.loop.shown;
    const { measurements } = this.editor.simulation;
    const { status, speed } = this.editor.state.current;
    const startMs = performance.now();
    this.timer = undefined;
    const shownRows = Math.round(SHOWN_ROWS * Math.max(1, speed));
    if (frame && status)
      for (const { card, note } of this.open.values())
        setSentence(note, card.draw({ status, frame, measurements, shownRows }));
    const restMs = REST.perDrawnMs * (performance.now() - startMs);
    this.dueMs = startMs + Math.min(REST.mostMs, Math.max(REST.leastMs, restMs));
  }
}

function addFolder(panel: Controls): void {
  const folder = panel.folder('Charts');
  const binomial = { instrument: 'binomial', label: 'Binomial over bins' } as const;
  for (const { instrument, label } of [...CHARTS, binomial]) {
    folder.toggle(label, {
      read: ({ instruments }) => instruments[instrument],
      write: (on) => panel.editor.setInstruments({ [instrument]: on }),
    });
  }
}

export const charts: Feature = {
  // uPlot's rules must leave a host page's own charts alone.
  styles: confine(uPlotStyles, '.carom-plot') + styles,
  panel: { charts: addFolder },
  mount(editor, { dock }) {
    new Charts(editor, dock);
    showBinomial(editor);
  },
};
