import type { Editor } from '../../editor/editor.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Vector } from '../../scene/types.ts';
import { markPath, svg } from '../inspector/parts.ts';
import { type Bin, binsOf } from './binomial.ts';

/** Of a bin's width. */
const MARK_WIDTH = 0.7;

/** Draws over each bin how high the binomial would fill it. */
export class BinomialMarks {
  private readonly layer = svg('svg', { class: 'carom-hit-marks carom-binomial', role: 'img' });
  /** The one on show, whose buffer is not recycled until the next takes its place. */
  private frame: Frame | null = null;
  /** Null until they are worked out for that frame. */
  private bins: Bin[] | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly stage: HTMLElement,
  ) {
    editor.onFrame((frame) => {
      this.frame = frame;
      this.bins = null;
    });
    editor.loop.onDraw(() => this.draw());
    editor.state.watch(['instruments'], () => this.draw());
  }

  private draw(): void {
    const { editor, layer, stage, frame } = this;
    const bins = frame && editor.state.current.instruments.binomial ? (this.bins ?? binsOf(frame)) : null;
    this.bins = bins;
    if (!bins?.length) {
      layer.remove();
      return;
    }
    if (!layer.isConnected) stage.append(layer);
    const { left, top } = stage.getBoundingClientRect();
    const place = ({ x, floor, width, height }: Bin, aside: number): Vector[] => {
      const point = editor.view.screenPoint({ x: x + aside * width, y: floor + height });
      return point ? [{ x: point.x - left, y: point.y - top }] : [];
    };
    const levels = bins.map((bin) => [...place(bin, -MARK_WIDTH / 2), ...place(bin, MARK_WIDTH / 2)]);
    const curve = bins.flatMap((bin) => place(bin, 0));
    const words = `The binomial for ${bins.length - 1} even choices`;
    const peak = Math.max(...bins.map(({ height }) => height));
    // Over the first bin, which all but stays empty.
    const corner = peak > 0 ? place({ ...bins[0], height: peak }, -MARK_WIDTH / 2) : [];
    layer.setAttribute('aria-label', words);
    layer.replaceChildren(
      ...(curve.length > 0 ? [markPath('binomial', curve)] : []),
      markPath('expected', ...levels.filter((level) => level.length > 0)),
      ...corner.map(({ x, y }) =>
        svg('text', { class: 'carom-mark-letter carom-mark-caption', x, y }, 'Binomial'),
      ),
    );
  }
}
