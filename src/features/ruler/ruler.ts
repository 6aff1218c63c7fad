import { Sketch } from '../../editor/display/sketch.ts';
import type { Editor } from '../../editor/editor.ts';
import { Press } from '../../editor/input/press.ts';
import { constrain, ontoTable } from '../../editor/input/snapping.ts';
import type { ToolPoint } from '../../editor/input/tool-point.ts';
import { toolPoint } from '../../editor/input/tool-point.ts';
import type { MarkBoard, MarkContext, Marks } from '../../editor/marks/mark-board.ts';
import { offsetIn } from '../../editor/marks/obstacles.ts';
import type { RulerEnds } from '../../editor/state/state.ts';
import { describePlace, roundUp } from '../../editor/text/format.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import type { Vector } from '../../scene/types.ts';
import { arcOf, type End, type Landmarks, nearestLandmark, readingsOf } from './geometry.ts';
import { outlineOf, placeLabels } from './label-layout.ts';

const NAMES = ['Ruler’s corner', 'Ruler’s first end', 'Ruler’s second end'];
/** CSS pixels within which an end snaps to a landmark. */
const REACH = { mouse: 12, other: 18 };
/** Where the ends first lie, in steps from the middle of the view. The first arm shows which way 0° is. */
const FIRST_PLACES: Vector[] = [
  { x: -2, y: -1 },
  { x: 2, y: -1 },
  { x: 1, y: 2 },
];
/** The least length of such a step, in CSS pixels. */
const FIRST_STEP = 24;
/** On the screen, with y down. */
const ARROWS: Record<string, Vector> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};
/** Steps of Shift+arrows in a square of the grid. */
const FINE_STEPS = 10;

function onCloth(editor: Editor, client: Vector, input = 'mouse', alt = false): (ToolPoint & End) | null {
  const point = toolPoint(editor, {}, { client, input, alt, shift: false, isDrag: true });
  return point && { ...point, height: 0 };
}

/** Where a ruler lies when it is switched on: in the middle of the view, on round numbers. */
export function firstEnds(editor: Editor): RulerEnds {
  const { view, state } = editor;
  const middle =
    view.rig.home.pose || state.current.following !== 'off' ? view.rig.viewpoint : { x: 0, y: 0 };
  const client = view.screenPoint(middle);
  const step = roundUp(FIRST_STEP * ((client && onCloth(editor, client)?.metresPerPixel) || 1));
  return FIRST_PLACES.map(({ x, y }) => {
    const place = constrain({ x: middle.x + x * step, y: middle.y + y * step }, step, false);
    return { ...ontoTable(place, view.table), height: 0 };
  }) as RulerEnds;
}

/** Two arms from a corner, laid over the table. Its ends take their own input, so it works with any tool. */
export class Ruler {
  private readonly sketch: Sketch;
  private readonly layer = element('div', 'marks');
  private readonly handles = NAMES.map((name, index) => this.createHandle(name, index));
  private readonly labels = NAMES.map(() => element('div', 'sketch-label'));

  constructor(
    private readonly editor: Editor,
    marks: MarkBoard,
  ) {
    const { state, stage, view } = editor;
    const { layer } = this;
    this.sketch = new Sketch(view);
    this.sketch.element.classList.add('carom-ruler');
    this.sketch.element.append(...this.labels);
    layer.append(...this.handles);
    marks.add((context) => this.draw(context));
    state.watch(['ruler'], ({ ruler }) => {
      if (!ruler && layer.matches(':focus-within')) editor.focusTable();
      for (const part of [this.sketch.element, layer]) {
        if (!ruler) part.remove();
        else if (!part.parentNode) stage.append(part);
      }
      marks.update();
    });
  }

  private get ends(): RulerEnds | null {
    return this.editor.state.current.ruler;
  }

  private createHandle(name: string, index: number): HTMLElement {
    const handle = element('div', 'ruler-end');
    handle.tabIndex = 0;
    handle.title =
      'Drag, or use the arrows. Enter goes to the nearest centre, wall’s end or corner of a ghost.';
    // The nearest role there is, and one to which the shortcuts leave the arrows.
    handle.setAttribute('role', 'slider');
    handle.setAttribute('aria-label', name);
    let drag: { press: Press; offset: Vector } | null = null;
    handle.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      event.stopPropagation();
      if (event.isTrusted) handle.setPointerCapture(event.pointerId);
      const { left, top, width, height } = handle.getBoundingClientRect();
      const offset = { x: left + width / 2 - event.clientX, y: top + height / 2 - event.clientY };
      drag = { press: new Press(event), offset };
    });
    handle.addEventListener('pointermove', (event) => {
      if (drag?.press.start.pointerId !== event.pointerId) return;
      event.stopPropagation();
      drag.press.follow(event);
      const client = { x: event.clientX + drag.offset.x, y: event.clientY + drag.offset.y };
      if (drag.press.dragging) this.move(index, this.endAt(client, event));
    });
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'])
      handle.addEventListener(type, () => {
        drag = null;
      });
    handle.addEventListener('keydown', (event) => this.onKey(index, event));
    return handle;
  }

  private onKey(index: number, event: KeyboardEvent): void {
    const end = this.ends?.[index];
    if (!end || (event.key !== 'Enter' && !Object.hasOwn(ARROWS, event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    this.move(
      index,
      event.key === 'Enter'
        ? nearestLandmark(this.landmarks, end, Infinity)
        : this.stepFrom(end, ARROWS[event.key], event.shiftKey),
    );
  }

  /** Steps along the axis of the table that lies nearest to that way on the screen. */
  private stepFrom(end: End, way: Vector, isFine: boolean): End {
    const { view } = this.editor;
    const spacing = view.gridSpacing / (isFine ? FINE_STEPS : 1);
    const direction = view.tableDirection(way.x, way.y);
    const axis = Math.abs(direction.x) >= Math.abs(direction.y) ? 'x' : 'y';
    const next = constrain(
      { ...end, [axis]: end[axis] + Math.sign(direction[axis]) * spacing },
      spacing,
      false,
    );
    return { ...ontoTable({ ...end, [axis]: next[axis] }, view.table), height: 0 };
  }

  private readonly landmarks: Landmarks = (visit) => {
    const { view, state } = this.editor;
    const { spheres } = view;
    for (let at = 0; at < spheres.count; at++) visit(spheres.x(at), spheres.y(at), spheres.radius[at]);
    for (const wall of state.current.walls) {
      // Pistons where they now are.
      const { x1, y1, x2, y2 } = view.walls.wall(wall.id) ?? wall;
      visit(x1, y1, 0);
      visit(x2, y2, 0);
    }
    for (const { paths, showsGhosts } of state.current.scene.keptRuns ?? []) {
      for (const { points, radius } of showsGhosts ? paths : [])
        for (let at = 0; at < points.length; at += 2) visit(points[at], points[at + 1], radius);
    }
  };

  /** Where a dragged end goes: on a landmark, or else snapped as the tools are. Alt leaves it free. */
  private endAt(client: Vector, { pointerType, altKey }: PointerEvent): End | null {
    const point = onCloth(this.editor, client, pointerType, altKey);
    // A height that is small beside the camera's, whatever the scale of the scene.
    const rise = point?.metresPerPixel ?? 0;
    const raised = this.editor.view.tablePoint(client.x, client.y, rise);
    if (!point || !raised || altKey) return point;
    const lean = { x: (raised.x - point.raw.x) / rise, y: (raised.y - point.raw.y) / rise };
    const reach = (pointerType === 'mouse' ? REACH.mouse : REACH.other) * point.metresPerPixel;
    return nearestLandmark(this.landmarks, point.raw, reach, lean) ?? point;
  }

  private move(index: number, end: End | null): void {
    if (!this.ends || !end) return;
    const ruler: RulerEnds = [...this.ends];
    ruler[index] = { x: end.x, y: end.y, height: end.height };
    this.editor.state.update({ ruler });
  }

  /** An end behind the camera has no place, and then no label either. */
  private showLabels(
    readings: string[],
    places: (Vector | null)[],
    arc: Vector[],
    around: MarkContext,
  ): Marks | null {
    const { labels } = this;
    const seen = places.find((place) => place !== null);
    for (const [index, label] of labels.entries()) {
      setText(label, readings[index]);
      label.hidden = !places[index];
    }
    if (!seen) return null;
    const sizes = labels.map(({ offsetWidth, offsetHeight }) => ({
      width: offsetWidth,
      height: offsetHeight,
    }));
    const ends = places.map((place) => place ?? seen);
    const boxes = placeLabels(ends, arc, sizes, around.stage, {
      taken: around.taken(),
      spheres: around.spheres(),
    });
    for (const [index, box] of boxes.entries()) labels[index].style.translate = offsetIn(around.stage, box);
    return { obstacles: [...outlineOf(ends, arc), ...boxes] };
  }

  private draw(context: MarkContext): Marks | null {
    const { ends, sketch } = this;
    if (!ends) return null;
    const [corner, first, second] = ends;
    const readings = readingsOf(ends);
    const arc = arcOf(ends);
    sketch.show(() => {
      for (const end of [first, second]) sketch.span([corner, corner.height], [end, end.height]);
      sketch.line(arc, corner.height);
    });
    const { project, stage } = context;
    const places = ends.map((end) => project(end, end.height));
    for (const [index, handle] of this.handles.entries()) {
      const at = places[index];
      handle.hidden = !at;
      if (at) handle.style.translate = offsetIn(stage, at);
      const between = index > 0 ? ` ${readings[0]} from the other arm.` : '';
      handle.ariaValueNow = String(ends[index].x);
      handle.ariaValueText = `${readings[index]}.${between} ${describePlace(ends[index])}`;
    }
    const arcOnScreen = arc.flatMap((point) => project(point, corner.height) ?? []);
    return this.showLabels(readings, places, arcOnScreen, context);
  }
}
