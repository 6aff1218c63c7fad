import { linePath } from '../../editor/display/svg-paths.ts';
import type { Editor } from '../../editor/editor.ts';
import type { MarkBoard, Marks, TagSubject } from '../../editor/marks/mark-board.ts';
import type { Box, Obstacle } from '../../editor/marks/obstacles.ts';
import { viewBoxOf } from '../../editor/marks/obstacles.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { svgElement } from '../../editor/widgets/dom.ts';
import type { Vector } from '../../scene/types.ts';
import { shownInspection } from './card.ts';
import type { HitReport, Party } from './messages.ts';

// In CSS pixels, so that a hit can be made out in a scene of any scale.
const SHORTEST_ARROW = 44;
const ARROW_BEYOND_SPHERE = 30;
const ARROW_HEAD = 10;
const NORMAL_BEYOND_ARROW = 46;
const LEAST_RING = 5;
const CONTACT_RADIUS = 3.5;

/** A sphere as drawn, in client pixels, with the pixels that a step of one metre along the table makes from there. */
interface Placed {
  party: Party;
  centre: Vector;
  radius: number;
  toScreen(step: Vector): Vector;
}

const size = ({ x, y }: Vector): number => Math.hypot(x, y);

function along(from: Vector, direction: Vector, pixels: number): Vector {
  const factor = pixels / (size(direction) || 1);
  return { x: from.x + direction.x * factor, y: from.y + direction.y * factor };
}

function arrow(from: Vector, direction: Vector, length: number): SVGElement {
  const tip = along(from, direction, length);
  const neck = along(tip, direction, -Math.min(ARROW_HEAD, length));
  const across = { x: -direction.y, y: direction.x };
  const barbs = [-0.5, 0.5].map((side) => along(neck, across, side * Math.min(ARROW_HEAD, length)));
  return svgElement('path', {
    class: 'carom-mark-impulse',
    d: linePath([from, tip]) + linePath([barbs[0], tip, barbs[1]]),
  });
}

/** The inspected hit on the table: the normal, the point of contact, and the impulse on each party. */
export class HitMarks {
  private readonly layer = svgElement('svg', {
    class: 'carom-drawing carom-hit-marks',
    'aria-hidden': 'true',
  });
  private hit: HitReport | null = null;

  constructor(
    private readonly editor: Editor,
    marks: MarkBoard,
  ) {
    marks.add(({ stage }) => this.draw(stage));
    editor.state.watch(['status', 'inspecting'], (state) => {
      const before = this.hit;
      this.hit = shownInspection(state)?.hit ?? null;
      if (!this.hit) this.layer.remove();
      // Under the tags, which follow the canvas.
      else if (!this.layer.isConnected) editor.view.canvas.after(this.layer);
      if (this.hit !== before) marks.update();
    });
  }

  private draw(stage: Box): Marks | null {
    const { hit, layer } = this;
    if (!hit) return null;
    const placed = hit.parties.map((party) => this.place(party, hit));
    const drawn = placed.every((each) => each !== null) ? marksOf(hit, placed) : null;
    layer.setAttribute('viewBox', viewBoxOf(stage));
    layer.replaceChildren(...(drawn?.shapes ?? []));
    return drawn;
  }

  /** A piston stands for the point at which it was hit. */
  private place(party: Party, { point, parties }: HitReport): Placed | null {
    const { view } = this.editor;
    const height = party.isPiston ? parties[0].radius : party.radius;
    const at = party.isPiston ? view.screenPoint(point, height) : view.screenPosition(party.id);
    if (!at) return null;
    // The table's points under three neighbouring pixels give the projection there.
    const [here, right, below] = [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map(([x, y]) => view.tablePoint(at.x + x, at.y + y, height));
    if (!here || !right || !below) return null;
    const [ax, ay, bx, by] = [right.x - here.x, right.y - here.y, below.x - here.x, below.y - here.y];
    const area = ax * by - ay * bx;
    return {
      party,
      centre: at,
      radius: party.radius / Math.hypot(ax, ay),
      toScreen: ({ x, y }) => ({ x: (x * by - y * bx) / area, y: (y * ax - x * ay) / area }),
    };
  }
}

function marksOf(hit: HitReport, placed: Placed[]): Marks & { shapes: SVGElement[] } {
  const [a] = placed;
  const normal = a.toScreen(hit.normal);
  const contact = along(a.centre, normal, a.party.radius * size(normal));
  const free = placed.filter(({ party }) => !party.fixed);
  const longest = Math.max(SHORTEST_ARROW, ...free.map(({ radius }) => radius + ARROW_BEYOND_SPHERE));
  const strongest = Math.max(...free.map(({ party }) => size(party.impulse)));
  const reach = longest + NORMAL_BEYOND_ARROW;
  const from = along(a.centre, normal, -reach);
  const to = along(placed[1]?.centre ?? contact, normal, placed[1] ? reach : SHORTEST_ARROW);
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
  const up = normal.x >= 0 ? { x: normal.y, y: -normal.x } : { x: -normal.y, y: normal.x };
  for (const [at, { party, centre, radius, toScreen }] of free.entries()) {
    if (!party.isPiston) {
      const ring = Math.max(LEAST_RING, radius + 2);
      shapes.push(svgElement('circle', { class: 'carom-mark-ring', cx: centre.x, cy: centre.y, r: ring }));
      obstacles.push({ from: centre, to: centre, margin: ring + 1 });
    }
    const share = size(party.impulse) / strongest;
    if (!(share > 1e-9)) continue;
    const direction = toScreen(party.impulse);
    const tip = along(centre, direction, longest * share);
    shapes.push(arrow(centre, direction, longest * share));
    obstacles.push({ from: centre, to: tip, margin: ARROW_HEAD / 2 + 1.5 });
    subjects.push({
      key: `impulse ${at}`,
      text: { amount: `${formatNumber(size(party.impulse))} N·s` },
      subject: { ...tip, width: ARROW_HEAD, height: ARROW_HEAD },
      toward: along({ x: 0, y: 0 }, up, 1),
    });
  }
  const mentioned = free.flatMap(({ party }) => (party.isPiston ? [] : party.id));
  return { shapes, obstacles, subjects, mentioned };
}
