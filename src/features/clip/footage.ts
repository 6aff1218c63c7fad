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

/** The canvas that is recorded: an opaque copy of the table's part of the view, whose size never changes. */
export class Footage {
  readonly canvas = document.createElement('canvas');
  private readonly context = this.canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;

  constructor(private readonly view: TableView) {
    const { width, height } = subjectOf(view);
    const [long, short] = [Math.max(width, height), Math.min(width, height)];
    const scale = Math.min(devicePixelRatio, LARGEST.long / long, LARGEST.short / short);
    Object.assign(this.canvas, { width: evenOf(scale * width), height: evenOf(scale * height) });
  }

  /** Call it in the task in which the view was drawn, after which the browser clears the view's canvas. */
  copyView(): void {
    const { canvas, context, view } = this;
    const subject = subjectOf(view);
    const { width, height } = view.rig.home.framing;
    const scale = Math.min(canvas.width / subject.width, canvas.height / subject.height);
    context.fillStyle = colorBehind(view.canvas);
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.fillRect(0, 0, canvas.width, canvas.height);
    const left = Math.round(canvas.width / 2 - scale * subject.centerX);
    const top = Math.round(canvas.height / 2 - scale * subject.centerY);
    context.drawImage(view.canvas, left, top, scale * width, scale * height);
  }

  /** Paints the same picture again, since a canvas that is not painted sends its stream no frame. */
  repeat(): void {
    this.context.drawImage(this.canvas, 0, 0);
  }
}
