import { linePath } from '../../editor/display/svg-paths.ts';
import type { Editor } from '../../editor/editor.ts';
import { boxOfElement, viewBoxOf } from '../../editor/marks/obstacles.ts';
import { svgElement } from '../../editor/widgets/dom.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Vector } from '../../scene/types.ts';
import type { Projector } from '../../view/table-view.ts';
import type { Bin } from './binomial.ts';
import { binsOf } from './binomial.ts';

/** The share of a bin's width that its mark takes. */
const MARK_WIDTH = 0.7;

function marksOf(bins: Bin[], project: Projector): SVGElement[] {
  const place = ({ x, floor, width, height }: Bin, aside: number): Vector[] => {
    const point = project({ x: x + aside * width, y: floor + height });
    return point ? [point] : [];
  };
  const levels = bins.map((bin) => linePath([...place(bin, -MARK_WIDTH / 2), ...place(bin, MARK_WIDTH / 2)]));
  const peak = Math.max(...bins.map(({ height }) => height));
  // The caption stands over the first bin, which all but stays empty.
  const corner = peak > 0 ? place({ ...bins[0], height: peak }, -MARK_WIDTH / 2) : [];
  return [
    svgElement('path', { class: 'carom-mark-binomial', d: linePath(bins.flatMap((bin) => place(bin, 0))) }),
    svgElement('path', { class: 'carom-mark-expected', d: levels.join('') }),
    ...corner.map(({ x, y }) => svgElement('text', { class: 'carom-mark-caption', x, y }, 'Binomial')),
  ];
}

/** Draws over each bin how high the binomial would fill it, while that instrument is on. */
export function showBinomial({ state, loop, stage, view }: Editor): void {
  const layer = svgElement('svg', { class: 'carom-drawing', role: 'img' });
  let binned: Frame | null = null;
  let bins: Bin[] = [];
  const draw = (): void => {
    const frame = state.current.instruments.binomial ? loop.shown : null;
    if (frame !== binned) bins = frame ? binsOf(frame) : [];
    binned = frame;
    if (bins.length === 0) {
      layer.remove();
      return;
    }
    if (!layer.isConnected) stage.append(layer);
    layer.setAttribute('viewBox', viewBoxOf(boxOfElement(stage)));
    layer.setAttribute('aria-label', `The binomial for ${bins.length - 1} even choices`);
    layer.replaceChildren(...marksOf(bins, view.projector()));
  };
  loop.onDraw(draw);
  state.watch(['instruments'], draw);
}
