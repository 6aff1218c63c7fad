import { linePath } from '../../editor/display/svg-paths.ts';
import type { Editor } from '../../editor/editor.ts';
import type { MarkBoard, Marks, TagSubject } from '../../editor/marks/mark-board.ts';
import { type Obstacle, viewBoxOf } from '../../editor/marks/obstacles.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { svgElement } from '../../editor/widgets/dom.ts';
import type { Vector } from '../../scene/types.ts';
import { distance, magnitude, minus, normalized, perpendicular, plus, times } from '../../scene/vector.ts';
import type { Disc, Projector, TableView } from '../../view/table-view.ts';
import { namesakeOf } from './text.ts';
import type { HitReport, Inspection, Party } from './worker.ts';

// In CSS pixels, so that a hit can be made out in a scene of any scale.
const SHORTEST_ARROW = 44;
const ARROW_BEYOND_SPHERE = 30;
const ARROW_HEAD = 10;
const NORMAL_BEYOND_ARROW = 46;
const LEAST_RING = 5;
const CONTACT_RADIUS = 3.5;

function arrow(from: Vector, tip: Vector): SVGElement {
  const head = times(normalized(minus(tip, from)), Math.min(ARROW_HEAD, distance(from, tip)));
  const [left, right] = [-0.5, 0.5].map((side) => plus(minus(tip, head), perpendicular(head), side));
  const d = linePath([from, tip]) + linePath([left, tip, right]);
  return svgElement('path', { class: 'carom-mark-impulse', d });
}

/** A party as drawn, in client pixels. */
interface Placed extends Disc {
  party: Party;
  /** The pixels that a metre along the table makes from there, in the direction of a vector. */
  toScreen(vector: Vector): Vector;
}

/** A piston stands for the point at which it was hit. */
function place(view: TableView, project: Projector, party: Party, hit: HitReport): Placed | null {
  const height = party.isPiston ? hit.parties[0].radius : party.radius;
  const point = party.isPiston ? hit.point : view.spheres.at(view.spheres.indexOf(party.id));
  const disc = point && view.screenDisc(point, height, project);
  if (!disc) return null;
  const step = view.rig.metresPerPixel;
  const toScreen = (vector: Vector): Vector =>
    times(minus(project(plus(point, normalized(vector), step), height) ?? disc, disc), 1 / step);
  return { ...disc, radius: party.isPiston ? 0 : disc.radius, party, toScreen };
}

function marksOf(hit: HitReport, placed: Placed[]): Marks & { shapes: SVGElement[] } {
  const [a] = placed;
  const contact = plus(a, a.toScreen(hit.normal), a.party.radius);
  const normal = normalized(a.toScreen(hit.normal));
  const free = placed.filter(({ party }) => !party.fixed);
  const longest = Math.max(SHORTEST_ARROW, ...free.map(({ radius }) => radius + ARROW_BEYOND_SPHERE));
  const strongest = Math.max(...free.map(({ party }) => magnitude(party.impulse)));
  const reach = longest + NORMAL_BEYOND_ARROW;
  const from = plus(a, normal, -reach);
  const to = plus(placed[1] ?? contact, normal, placed[1] ? reach : SHORTEST_ARROW);
  const shapes = [
    svgElement('path', { class: 'carom-mark-normal', d: linePath([from, to]) }),
    svgElement('circle', { class: 'carom-mark-contact', cx: contact.x, cy: contact.y, r: CONTACT_RADIUS }),
  ];
  const obstacles: Obstacle[] = [
    { from, to, margin: 1 },
    { from: contact, to: contact, margin: CONTACT_RADIUS + 1 },
  ];
  const subjects: TagSubject[] = [];
  // The numbers go above the normal, since names go below their spheres.
  const up = times(perpendicular(normal), normal.x >= 0 ? -1 : 1);
  for (const [at, centre] of free.entries()) {
    const { party, radius, toScreen } = centre;
    if (!party.isPiston) {
      const ring = Math.max(LEAST_RING, radius + 2);
      shapes.push(svgElement('circle', { class: 'carom-mark-ring', cx: centre.x, cy: centre.y, r: ring }));
      obstacles.push({ from: centre, to: centre, margin: ring + 1 });
    }
    const share = magnitude(party.impulse) / strongest;
    if (!(share > 1e-9)) continue;
    const tip = plus(centre, normalized(toScreen(party.impulse)), longest * share);
    shapes.push(arrow(centre, tip));
    obstacles.push({ from: centre, to: tip, margin: ARROW_HEAD / 2 + 1.5 });
    subjects.push({
      key: `impulse ${at}`,
      text: { amount: `${formatNumber(magnitude(party.impulse))} N·s` },
      // With a pixel to spare, the number clears a handle's ring at the same height.
      subject: { ...tip, width: ARROW_HEAD + 1, height: ARROW_HEAD + 1 },
      toward: up,
    });
  }
  const mentioned = free.flatMap(({ party }) => (party.isPiston ? [] : namesakeOf(party)));
  return { shapes, obstacles, subjects, mentioned };
}

/** Draws the inspected hit on the table: the normal, the point of contact, and the impulse on each party. */
export function showHitMarks({ view, state }: Editor, marks: MarkBoard): void {
  const layer = svgElement('svg', { class: 'carom-drawing carom-hit-marks', 'aria-hidden': 'true' });
  let hit: HitReport | undefined;
  marks.add(({ stage, project }) => {
    if (!hit) return null;
    const placed = hit.parties.map((party) => place(view, project, party, hit as HitReport));
    const drawn = placed.every((each) => each !== null) ? marksOf(hit, placed) : null;
    layer.setAttribute('viewBox', viewBoxOf(stage));
    layer.replaceChildren(...(drawn?.shapes ?? []));
    return drawn;
  });
  state.watch(['status', 'inspecting'], (current) => {
    const before = hit;
    hit = shownInspection(current)?.hit ?? undefined;
    if (!hit) layer.remove();
    // Under the tags, which follow the canvas.
    else if (!layer.isConnected) view.canvas.after(layer);
    if (hit !== before) marks.update();
  });
}

/** What the inspector shows; null while it is closed. */
export function shownInspection({ inspecting, status }: EditorState): Inspection | null {
  return (inspecting && status?.inspection) || null;
}
