import { applySampleChanges } from '../../../document/readings/samples.ts';
import type { Editor } from '../../../editor/editor.ts';
import { linkName } from '../../../editor/parts/links.ts';
import { clothHolds, type EditorState } from '../../../editor/state/state.ts';
import { sphereName } from '../../../editor/text/names.ts';
import { MOTION_QUANTITIES, type MotionQuantity } from '../../../scene/view.ts';
import { type Line, linesOf, motionToCsv, withHits } from './lines.ts';
import type { Moment, MotionReport, TracedKind } from './messages.ts';
import { placeAt } from './reading.ts';

/** Slopes and hits are worked out from this many moments on either side. */
const NEIGHBOURS = 3;

const kindOf = (quantity: MotionQuantity): TracedKind => (quantity === 'tension' ? 'links' : 'spheres');

export function isOffered(quantity: MotionQuantity, state: EditorState): boolean {
  if (quantity === 'tension') return state.links.length > 0;
  return (quantity !== 'spinX' && quantity !== 'spinY') || clothHolds(state);
}

export function namesOf({ kind, subjects }: MotionReport, { links }: EditorState): string[] {
  if (kind === 'spheres') return subjects.map(sphereName);
  return subjects.map(({ id, label }) => {
    const link = links.find((each) => each.id === id);
    return label || (link ? linkName(link) : `Link #${id}`);
  });
}

/** The page's copy of what the worker follows, and of the quantity to plot. */
export class MotionSource {
  private report: MotionReport | null = null;
  private moments: Moment[] = [];
  private kind: TracedKind | null = null;

  constructor(
    private readonly editor: Editor,
    signal: AbortSignal,
    redraw: () => void,
  ) {
    editor.simulation.on('motion', (report) => {
      this.moments = applySampleChanges(this.moments, report.moments);
      this.report = report;
      redraw();
    });
    signal.addEventListener('abort', () => {
      editor.simulation.on('motion', () => undefined);
      editor.simulation.notify({ type: 'traceMotion', kind: null });
    });
  }

  /** Has the worker follow the kind of part that the quantity is of. */
  quantityToPlot(): MotionQuantity {
    const quantity = this.editor.state.current.instruments.motionQuantity;
    if (kindOf(quantity) !== this.kind) {
      this.kind = kindOf(quantity);
      this.editor.simulation.notify({ type: 'traceMotion', kind: this.kind });
    }
    return quantity;
  }

  /** Null until the worker has reported on the quantity's kind of part. */
  reportOn(quantity: MotionQuantity): (MotionReport & { recorded: [first: number, last: number] }) | null {
    const { report, moments } = this;
    if (report?.kind !== kindOf(quantity) || moments.length === 0) return null;
    return { ...report, recorded: [moments[0].time, moments[moments.length - 1].time] };
  }

  linesBetween(quantity: MotionQuantity, from: number, to: number): Line[] {
    const times = this.moments.map(({ time }) => time);
    const first = Math.max(0, placeAt(times, from) - NEIGHBOURS);
    return linesOf(withHits(this.moments.slice(first, placeAt(times, to) + 1 + NEIGHBOURS)), quantity);
  }

  /** All that is known, of every quantity on offer. */
  exportCsv(): void {
    const { report, editor } = this;
    if (!report) return;
    const quantities = MOTION_QUANTITIES.filter(
      (quantity) => kindOf(quantity) === report.kind && isOffered(quantity, editor.state.current),
    );
    const text = motionToCsv(withHits(this.moments), namesOf(report, editor.state.current), quantities);
    const ending = report.kind === 'links' ? '-tension.csv' : '-motion.csv';
    editor.files.download(new Blob([text], { type: 'text/csv' }), ending);
  }
}
