import { type Area, freeArea } from '../../view/camera/framing.ts';
import type { TableView } from '../../view/table-view.ts';

/** The most pixels along a video's longer and shorter side: full HD, which every encoder and player takes. */
const LARGEST = { long: 1920, short: 1080 };
/** CSS pixels around the room that the table is framed in, which it all but fills. */
const MARGIN = 16;
/** How `getComputedStyle` writes a background with no colour. */
const NO_COLOR = 'rgba(0, 0, 0, 0)';

/** H.264 takes only pictures whose sides are even. */
function evenOf(pixels: number): number {
  return 2 * Math.max(1, Math.floor(pixels / 2));
}

/** The part of the view that the controls leave to the table, with a margin where the view has room for one. */
function subjectOf({ rig }: TableView): Area {
  const { framing } = rig.home;
  const { centerX, centerY, width, height } = freeArea(framing);
  const widened = (length: number, center: number, whole: number): number =>
    evenOf(Math.min(length + 2 * MARGIN, 2 * center, 2 * (whole - center)));
  return {
    centerX,
    centerY,
    width: widened(width, centerX, framing.width),
    height: widened(height, centerY, framing.height),
  };
}

/** The nearest background colour behind an element, which is what shows through the theme `none`. */
function colorBehind(node: Element): string {
  const { backgroundColor } = getComputedStyle(node);
  if (backgroundColor !== NO_COLOR) return backgroundColor;
  const parent = node.parentElement ?? (node.parentNode as ShadowRoot).host;
  return parent ? colorBehind(parent) : 'white';
}

/** Draws an SVG's paths, which are in client pixels, as the page shows them. */
function drawPaths(context: CanvasRenderingContext2D, svg: Element): void {
  const opacity = Number(getComputedStyle(svg.parentElement as Element).opacity);
  for (const node of svg.children) {
    const style = getComputedStyle(node);
    const path = new Path2D(node.getAttribute('d') ?? '');
    context.globalAlpha = opacity * Number(style.fillOpacity);
    context.fillStyle = style.fill;
    if (style.fill !== 'none') context.fill(path);
    context.globalAlpha = opacity * Number(style.strokeOpacity);
    context.strokeStyle = style.stroke;
    context.lineWidth = Number.parseFloat(style.strokeWidth);
    context.lineCap = style.strokeLinecap as CanvasLineCap;
    context.lineJoin = style.strokeLinejoin as CanvasLineJoin;
    context.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
    if (style.stroke !== 'none') context.stroke(path);
  }
}

/**
 * The canvas that is recorded, whose size never changes: an opaque copy of the table's part of the view, under each SVG
 * on the stage that has the class `carom-filmed`.
 */
export class Footage {
  readonly canvas = document.createElement('canvas');
  private readonly context = this.canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  /** The view's last picture, and how its CSS pixels map onto that. */
  private readonly still = document.createElement('canvas');
  private placing = { scale: 1, left: 0, top: 0 };

  constructor(private readonly view: TableView) {
    const { width, height } = subjectOf(view);
    const [long, short] = [Math.max(width, height), Math.min(width, height)];
    const scale = Math.min(devicePixelRatio, LARGEST.long / long, LARGEST.short / short);
    for (const canvas of [this.canvas, this.still])
      Object.assign(canvas, { width: evenOf(scale * width), height: evenOf(scale * height) });
  }

  /** Call it in the task in which the view was drawn, after which the browser clears the view's canvas. */
  copyView(): void {
    const { still, view } = this;
    const context = still.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    const subject = subjectOf(view);
    const { width, height } = view.rig.home.framing;
    const scale = Math.min(still.width / subject.width, still.height / subject.height);
    context.fillStyle = colorBehind(view.canvas);
    context.clearRect(0, 0, still.width, still.height);
    context.fillRect(0, 0, still.width, still.height);
    const left = Math.round(still.width / 2 - scale * subject.centerX);
    const top = Math.round(still.height / 2 - scale * subject.centerY);
    context.drawImage(view.canvas, left, top, scale * width, scale * height);
    this.placing = { scale, left, top };
    this.repeat();
  }

  /** Paints the last picture again, since a canvas that is not painted sends its stream no frame. */
  repeat(): void {
    const { context, view } = this;
    const { scale, left, top } = this.placing;
    context.drawImage(this.still, 0, 0);
    for (const svg of view.canvas.parentElement?.querySelectorAll('.carom-filmed') ?? []) {
      const { x, y } = view.canvas.getBoundingClientRect();
      context.save();
      context.setTransform(scale, 0, 0, scale, left - scale * x, top - scale * y);
      drawPaths(context, svg);
      context.restore();
    }
  }
}
