import { fromPolar, toPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, distance, minus, plus } from '../../scene/vector.ts';
import type { Projector, TableView } from '../../view/table-view.ts';
import { element, setText, svgElement } from '../widgets/dom.ts';
import { linePath, ringPath } from './svg-paths.ts';

/**
 * `body` is what a stroke will make, `guide` a dashed aid, `danger` what will go or is refused, and `line` a
 * plain line. `handle` and `active` are for handles. Later looks are drawn over earlier ones.
 */
const LOOKS = ['guide', 'body', 'danger', 'line', 'handle', 'active'] as const;
export type Look = (typeof LOOKS)[number];

const CIRCLE_SIDES = 32;
const BARB_DEGREES = 26;
/** In CSS pixels. */
const HANDLE_RADIUS = 6;
const ARROW_HEAD = 10;
const CROSS_ARM = 11;
/** How far a label keeps from the sides of the viewer, and from its top. */
const LABEL_MARGIN = { x: 70, y: 50 };

/** Flat shapes over the picture. Places are in metres on the table, and heights in metres above the cloth. */
export class Sketch {
  readonly element = element('div', 'marks carom-sketch', { ariaHidden: 'true' });
  private readonly paths = LOOKS.map((look) => svgElement('path', { class: `carom-sketch-${look}` }));
  private readonly labels: HTMLElement[] = [];
  private outlines: Partial<Record<Look, string>> = {};
  private texts: { at: Vector; text: string }[] = [];
  /** Measured at the first shape, so that an empty sketch costs no layout. */
  private frame: { project: Projector; bounds: DOMRect } | null = null;

  constructor(private readonly view: TableView) {
    this.element.append(svgElement('svg', {}, ...this.paths));
  }

  /** Replaces all that is shown with what `draw` draws. */
  show(draw: () => void): void {
    this.outlines = {};
    this.texts = [];
    this.frame = null;
    draw();
    for (const [index, path] of this.paths.entries()) {
      const outline = this.outlines[LOOKS[index]] ?? '';
      if (path.getAttribute('d') !== outline) path.setAttribute('d', outline);
    }
    for (const spare of this.labels.splice(this.texts.length)) spare.remove();
    for (const [index, { at, text }] of this.texts.entries()) {
      this.labels[index] ??= this.element.appendChild(element('div', 'sketch-label'));
      setText(this.labels[index], text);
      this.labels[index].style.translate = `${at.x}px ${at.y}px`;
    }
  }

  /** An open line through the points. */
  line(points: readonly Vector[], height = 0): void {
    this.trace('line', this.placeAll(points, height));
  }

  /** A straight line whose ends are at heights of their own. */
  span(...ends: [point: Vector, height: number][]): void {
    const placed = ends.flatMap(([point, height]) => this.placeAll([point], height));
    this.trace('line', placed);
  }

  /** A closed outline. */
  shape(points: readonly Vector[], look: Look = 'body', height = 0): void {
    this.trace(look, this.placeAll(points, height), 'Z');
  }

  circle(centre: Vector, radius: number, look: Look = 'body', height = 0): void {
    const points = Array.from({ length: CIRCLE_SIDES }, (_, side) =>
      plus(centre, fromPolar({ size: radius, angle: (360 * side) / CIRCLE_SIDES })),
    );
    this.shape(points, look, height);
  }

  /** Between two opposite corners, along the table's axes. */
  rectangle(from: Vector, to: Vector, look: Look = 'body', height = 0): void {
    this.shape([from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }], look, height);
  }

  /** A sphere's outline as the camera sees it. */
  sphere(centre: Vector, radius: number, look: Look = 'body'): void {
    const edge = plus(centre, this.view.tableDirection(1, 0), radius);
    const [middle, side] = this.placeAll([centre, edge], radius);
    if (middle) this.add(look, ringPath({ ...middle, radius: distance(middle, side) }));
  }

  arrow(from: Vector, to: Vector, height = 0): void {
    const [tail, tip] = this.placeAll([from, to], height);
    if (!tail) return;
    const { angle } = toPolar(minus(tail, tip));
    const barb = (turn: number): Vector => plus(tip, fromPolar({ size: ARROW_HEAD, angle: angle + turn }));
    this.trace('line', [tail, tip]);
    this.trace('line', [barb(BARB_DEGREES), tip, barb(-BARB_DEGREES)]);
  }

  /** A dot of one size at any zoom. An active handle is under the pointer, or held. */
  handle(point: Vector, isActive = false, height = 0): void {
    const [at] = this.placeAll([point], height);
    const radius = HANDLE_RADIUS + (isActive ? 2 : 0);
    if (at) this.add(isActive ? 'active' : 'handle', ringPath({ ...at, radius }));
  }

  cross(point: Vector, height = 0): void {
    const [at] = this.placeAll([point], height);
    const arm = CROSS_ARM;
    if (at) this.add('line', `M${at.x - arm} ${at.y}h${2 * arm}M${at.x} ${at.y - arm}v${2 * arm}`);
  }

  /** Writes the text above the point, clear of a finger that is on the point. */
  label(point: Vector, text: string, height = 0): void {
    const [at] = this.placeAll([point], height);
    if (!at || !this.frame) return;
    const x = clamp(at.x, LABEL_MARGIN.x, this.frame.bounds.width - LABEL_MARGIN.x);
    this.texts.push({ at: { x, y: Math.max(at.y, LABEL_MARGIN.y) }, text });
  }

  /** The points in the sketch's own pixels; an empty list if any is behind the camera. */
  private placeAll(points: readonly Vector[], height: number): Vector[] {
    this.frame ??= { project: this.view.projector(), bounds: this.element.getBoundingClientRect() };
    const { project, bounds } = this.frame;
    const placed = points.flatMap((point) => project(point, height) ?? []);
    return placed.length < points.length
      ? []
      : placed.map(({ x, y }) => ({ x: x - bounds.left, y: y - bounds.top }));
  }

  private trace(look: Look, points: Vector[], end = ''): void {
    if (points.length > 1) this.add(look, linePath(points) + end);
  }

  private add(look: Look, outline: string): void {
    this.outlines[look] = (this.outlines[look] ?? '') + outline;
  }
}
