import { Sketch } from '../../editor/display/sketch.ts';
import type { Action, Editor } from '../../editor/editor.ts';
import { ARROWS, axisToward, directionOf } from '../../editor/input/arrow-keys.ts';
import { constrain, ontoTable } from '../../editor/input/snapping.ts';
import { type ToolPoint, toolPoint } from '../../editor/input/tool-point.ts';
import type { MarkBoard } from '../../editor/marks/mark-board.ts';
import { boxOfElement, offsetIn } from '../../editor/marks/obstacles.ts';
import type { RulerEnds } from '../../editor/state/state.ts';
import { describePlace, roundUp } from '../../editor/text/format.ts';
import { element, labelled, setText } from '../../editor/widgets/dom.ts';
import type { Vector } from '../../scene/types.ts';
import { minus, plus, times } from '../../scene/vector.ts';
import type { Feature } from '../feature.ts';
import { createHandle } from '../widgets.ts';
import {
  arcOf,
  type End,
  type Landmarks,
  nearestLandmark,
  outlineOf,
  placeLabels,
  readingsOf,
} from './geometry.ts';
import styles from './ruler.css?inline';

const NAMES = ['Ruler’s corner', 'Ruler’s first end', 'Ruler’s second end'];
const HINT = 'Drag, or use the arrows. Enter goes to the nearest centre, wall’s end or corner of a ghost.';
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
/** Steps of Shift+arrows in a square of the grid. */
const FINE_STEPS = 10;

function onCloth(editor: Editor, client: Vector, input = 'mouse', alt = false): (ToolPoint & End) | null {
  const point = toolPoint(editor, {}, { client, input, alt, shift: false, isDrag: true });
  return point && { ...point, height: 0 };
}

/** Where a ruler lies when it is switched on: in the middle of the view, on round numbers. */
function firstEnds(editor: Editor): RulerEnds {
  const { view, state } = editor;
  const middle =
    view.rig.home.pose || state.current.following !== 'off' ? view.rig.viewpoint : { x: 0, y: 0 };
  const client = view.screenPoint(middle);
  const step = roundUp(FIRST_STEP * ((client && onCloth(editor, client)?.metresPerPixel) || 1));
  return FIRST_PLACES.map((steps) => {
    const place = constrain(plus(middle, steps, step), step, false);
    return { ...ontoTable(place, view.table), height: 0 };
  }) as RulerEnds;
}

function landmarksOf({ view, state }: Editor): Landmarks {
  return (visit) => {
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
}

/** Where a dragged end goes: on a landmark, or else snapped as the tools are. Alt leaves it free. */
function endAt(editor: Editor, client: Vector, { pointerType, altKey }: PointerEvent): End | null {
  const point = onCloth(editor, client, pointerType, altKey);
  // A height that is small beside the camera's, whatever the scale of the scene.
  const rise = point?.metresPerPixel ?? 0;
  const raised = editor.view.tablePoint(client.x, client.y, rise);
  if (!point || !raised || altKey) return point;
  const lean = times(minus(raised, point.raw), 1 / rise);
  const reach = (pointerType === 'mouse' ? REACH.mouse : REACH.other) * point.metresPerPixel;
  return nearestLandmark(landmarksOf(editor), point.raw, reach, lean) ?? point;
}

/** Where a key takes an end. An arrow steps along the axis of the table that lies nearest to its way on the screen. */
function endAfter(editor: Editor, end: End, { key, shiftKey }: KeyboardEvent): End | null {
  if (key === 'Enter') return nearestLandmark(landmarksOf(editor), end, Infinity);
  const { view } = editor;
  const spacing = view.gridSpacing / (shiftKey ? FINE_STEPS : 1);
  const way = axisToward(view, directionOf(key.toLowerCase()));
  const next = constrain(plus(end, way, spacing), spacing, false);
  return { ...ontoTable(way.x ? { x: next.x, y: end.y } : { x: end.x, y: next.y }, view.table), height: 0 };
}

function createEnd(editor: Editor, index: number): HTMLElement {
  const { state } = editor;
  const move = (end: End | null): void => {
    const ruler = end && state.current.ruler?.with(index, { x: end.x, y: end.y, height: end.height });
    if (ruler) state.update({ ruler: ruler as RulerEnds });
  };
  const handle = createHandle('ruler-end', HINT, () => ({
    from: boxOfElement(handle),
    move: (to, event) => move(endAt(editor, to, event)),
  }));
  handle.tabIndex = 0;
  handle.addEventListener('keydown', (event) => {
    const end = state.current.ruler?.[index];
    if (!end || ![...ARROWS, 'enter'].includes(event.key.toLowerCase())) return;
    event.preventDefault();
    event.stopPropagation();
    move(endAfter(editor, end, event));
  });
  // The nearest role there is, and one to which the shortcuts leave the arrows.
  return labelled(handle, 'slider', NAMES[index]);
}

/** Lays two arms from a corner over the table. Their ends take their own input, so the ruler works with any tool. */
function mountRuler(editor: Editor, marks: MarkBoard): void {
  const { state, view } = editor;
  const handles = NAMES.map((_, index) => createEnd(editor, index));
  const labels = NAMES.map(() => element('div', 'sketch-label'));
  const layer = element('div', 'marks', ...handles);
  const sketch = new Sketch(view);
  sketch.element.classList.add('carom-ruler');
  sketch.element.append(...labels);

  marks.add(({ project, stage, taken, spheres }) => {
    const ends = state.current.ruler;
    if (!ends) return null;
    const [corner, first, second] = ends;
    const readings = readingsOf(ends);
    const arc = arcOf(ends);
    sketch.show(() => {
      for (const end of [first, second]) sketch.span([corner, corner.height], [end, end.height]);
      sketch.line(arc, corner.height);
    });
    // An end behind the camera has no place, and then no label either.
    const places = ends.map((end) => project(end, end.height));
    for (const [index, handle] of handles.entries()) {
      const at = places[index];
      handle.hidden = labels[index].hidden = !at;
      if (at) handle.style.translate = offsetIn(stage, at);
      const between = index > 0 ? ` ${readings[0]} from the other arm.` : '';
      handle.ariaValueNow = String(ends[index].x);
      handle.ariaValueText = `${readings[index]}.${between} ${describePlace(ends[index])}`;
      setText(labels[index], readings[index]);
    }
    const seen = places.find((place) => place !== null);
    if (!seen) return null;
    const seenEnds = places.map((place) => place ?? seen);
    const seenArc = arc.flatMap((point) => project(point, corner.height) ?? []);
    const sizes = labels.map((label) => ({ width: label.offsetWidth, height: label.offsetHeight }));
    const boxes = placeLabels(seenEnds, seenArc, sizes, stage, { taken: taken(), spheres: spheres() });
    for (const [index, box] of boxes.entries()) labels[index].style.translate = offsetIn(stage, box);
    return { obstacles: [...outlineOf(seenEnds, seenArc), ...boxes] };
  });

  state.watch(['ruler'], ({ ruler }) => {
    if (!ruler && layer.matches(':focus-within')) editor.focusTable();
    if (!ruler) for (const part of [sketch.element, layer]) part.remove();
    else if (!layer.parentNode) editor.stage.append(sketch.element, layer);
    marks.update();
  });
}

const group = 'Measuring';

function showRuler(editor: Editor, isOn: boolean): void {
  editor.state.update({ ruler: isOn ? firstEnds(editor) : null });
}

const TOGGLE_RULER: Action = {
  name: 'Ruler',
  keys: ['u'],
  help: { group, text: 'Ruler on, or off' },
  run(editor) {
    showRuler(editor, !editor.state.current.ruler);
    editor.stage.querySelector<HTMLElement>('.carom-ruler-end')?.focus({ preventScroll: true });
  },
  feedback: (state) => `Ruler ${state.ruler ? 'on' : 'off'}`,
};

/** Measures lengths and angles on the table. Its ends are in the editor's state, since a scene's view holds them. */
export const ruler: Feature = {
  styles,
  actions: [TOGGLE_RULER],
  help: [
    { group, keys: ['Tab', 'Arrows'], text: 'Choose an end of the ruler, and move it' },
    { group, keys: ['Enter'], text: 'Put that end on the nearest centre or wall end' },
  ],
  panel: {
    measurements(folder) {
      folder.toggle('Ruler', {
        read: (state) => state.ruler !== null,
        write: (isOn) => showRuler(folder.editor, isOn),
      }).domElement.title = 'Measures lengths and angles on the table.';
    },
  },
  mount: (editor, { marks }) => mountRuler(editor, marks),
};
