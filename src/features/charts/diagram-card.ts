import type { Line } from '../../editor/marks/obstacles.ts';
import { layOutTags, threadOf } from '../../editor/marks/tag-layout.ts';
import { cssColor, formatMomentum, formatNumber, roundUp } from '../../editor/text/format.ts';
import { sphereNameIn } from '../../editor/text/names.ts';
import { element } from '../../editor/widgets/dom.ts';
import type { SphereTraits } from '../../engine/types.ts';
import { MODES, type Vector } from '../../scene/types.ts';
import { MODE_COLORS } from '../../view/theme/palette.ts';
import { CANVAS_FONT, type Card, INKS, inkAt } from './card.ts';
import { type ChainLink, momentumChain, PISTONS } from './momentum-chain.ts';
import { populationOf } from './population.ts';

/** In CSS pixels. A longer name is cut short. */
const NAME = { height: 11, mostWidth: 110 };

interface NamedArrow {
  from: Vector;
  to: Vector;
  name: string;
}

function shortened(pen: CanvasRenderingContext2D, name: string): string {
  const letters = [...name];
  let text = name;
  while (pen.measureText(text).width > NAME.mostWidth && letters.pop()) text = `${letters.join('')}…`;
  return text;
}

/** Writes each arrow's name beside its middle, clear of the other names, and of the lines if it can. */
function nameArrows(pen: CanvasRenderingContext2D, arrows: NamedArrow[], otherLines: Line[]): void {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  const shuns = [...arrows.map(({ from, to }) => ({ from, to, margin: 2 })), ...otherLines];
  const requests = arrows.map(({ from, to, name }) => {
    const text = shortened(pen, name);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const side = to.x < from.x ? -1 : 1;
    return {
      text,
      shuns,
      size: { width: pen.measureText(text).width + 2, height: NAME.height },
      subject: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, width: 0, height: 0 },
      // Square to the arrow, on its upper side.
      toward:
        length < 1
          ? { x: 0, y: -1 }
          : { x: (side * (to.y - from.y)) / length, y: (side * (from.x - to.x)) / length },
    };
  });
  const places = layOutTags(requests, [], { x: width / 2, y: height / 2, width, height });
  pen.fillStyle = pen.strokeStyle = inkAt(pen.canvas, INKS.total);
  pen.lineWidth = 0.5;
  pen.beginPath();
  for (const [at, { text, subject }] of requests.entries()) {
    const place = places[at];
    if (!place) continue;
    pen.fillText(text, place.x, place.y);
    const thread = threadOf(place, subject);
    if (!thread) continue;
    pen.moveTo(thread[0].x, thread[0].y);
    pen.lineTo(thread[1].x, thread[1].y);
  }
  pen.stroke();
}

const MOST_LINKS = 500;
const MOST_ARROWS = 80;
const MOST_LANES = 8;
const MOST_LABELS = 12;
/** In CSS pixels. */
const MARGIN = 12;
const LEAST_SQUARE = 20;
const LANE = 24;
const ORIGIN: Vector = { x: 0, y: 0 };

type Pen = CanvasRenderingContext2D;

function colorOf({ color, mode }: SphereTraits, index: number): string {
  if (index === PISTONS) return INKS.third;
  return color[index] < 0 ? MODE_COLORS[MODES[mode[index]]] : cssColor(color[index]);
}

function nameOf({ ids, labels }: SphereTraits, index: number): string {
  return index === PISTONS ? 'Piston' : sphereNameIn(labels, ids[index]);
}

function drawArrow(pen: Pen, from: Vector, to: Vector, color: string, width: number): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < 1) return;
  const along = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const head = Math.min(length / 2, 4 + 2 * width);
  const neck = { x: to.x - along.x * head, y: to.y - along.y * head };
  pen.strokeStyle = pen.fillStyle = inkAt(pen.canvas, color);
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(neck.x, neck.y);
  pen.stroke();
  pen.beginPath();
  pen.moveTo(to.x, to.y);
  for (const side of [-0.45, 0.45])
    pen.lineTo(neck.x + side * head * along.y, neck.y - side * head * along.x);
  pen.fill();
}

/** Arrows along x would hide each other, so each gets a lane, and a thread from its tip to the next one's tail. */
function drawLanes(pen: Pen, links: ChainLink[], points: Vector[], traits: SphereTraits): void {
  const height = pen.canvas.clientHeight;
  const lane = Math.min(LANE, (height - 2 * MARGIN) / links.length);
  const top = (height - lane * links.length + MARGIN) / 2;
  const at = (point: number, row: number): Vector => ({ x: points[point].x, y: top + row * lane });
  pen.fillStyle = `${inkAt(pen.canvas, INKS.total)}50`;
  pen.fillRect(points[0].x, top, 1, lane * links.length);
  for (let row = 0; row < links.length; row++) pen.fillRect(points[row + 1].x, top + row * lane, 1, lane);
  drawArrow(pen, at(0, links.length), at(links.length, links.length), INKS.total, 5);
  const arrows = links.map(({ index }, row) => {
    const [from, to] = [at(row, row), at(row + 1, row)];
    drawArrow(pen, from, to, colorOf(traits, index), 2);
    return { from, to, name: nameOf(traits, index) };
  });
  const threads = arrows.map(({ to }) => ({ from: to, to: { x: to.x, y: to.y + lane }, margin: 1 }));
  nameArrows(pen, arrows, [
    ...threads,
    { from: at(0, links.length), to: at(links.length, links.length), margin: 4 },
  ]);
}

function drawChain(
  pen: Pen,
  links: ChainLink[],
  place: (point: Vector) => Vector,
  traits: SphereTraits,
): void {
  const points = [ORIGIN, ...links].map(place);
  const drawTotal = (color: string, width: number): void =>
    drawArrow(pen, points[0], points[links.length], color, width);
  if (links.length > MOST_ARROWS) {
    pen.strokeStyle = inkAt(pen.canvas, INKS.first);
    pen.lineJoin = 'bevel';
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    pen.stroke();
    drawTotal(INKS.total, 2.5);
    return;
  }
  if (
    links.length > 0 &&
    links.length <= MOST_LANES &&
    points.every(({ y }) => Math.abs(y - points[0].y) < 0.5)
  ) {
    drawLanes(pen, links, points, traits);
    return;
  }
  // The total is broad and lies underneath, so that it still shows when all the arrows lie along it.
  drawTotal(`${inkAt(pen.canvas, INKS.total)}70`, 7);
  const arrows = links.map(({ index }, at) => {
    drawArrow(pen, points[at], points[at + 1], colorOf(traits, index), 2);
    return { from: points[at], to: points[at + 1], name: nameOf(traits, index) };
  });
  if (links.length <= MOST_LABELS)
    nameArrows(pen, arrows, [{ from: points[0], to: points[links.length], margin: 4 }]);
}

function drawGrid(pen: Pen, origin: Vector, pitch: number, width: number, height: number): void {
  pen.fillStyle = inkAt(pen.canvas, INKS.grid);
  for (let x = origin.x % pitch; x < width; x += pitch) pen.fillRect(Math.round(x), 0, 1, height);
  for (let y = origin.y % pitch; y < height; y += pitch) pen.fillRect(0, Math.round(y), width, 1);
}

/** Chooses the part of the plane to show, and keeps to it while it serves, so that the total is seen to hold. */
class Viewport {
  /** Pixels for each kg·m/s. */
  scale = 0;
  origin = ORIGIN;

  place = ({ x, y }: Vector): Vector => ({
    x: this.origin.x + x * this.scale,
    y: this.origin.y - y * this.scale,
  });

  fit(points: Vector[], width: number, height: number): void {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const tightest = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (top - bottom));
    const inside = ({ x, y }: Vector): boolean => Math.min(x, y, width - x, height - y) >= MARGIN / 2;
    const largeEnough = this.scale > (Number.isFinite(tightest) ? tightest / 3 : 0);
    if (largeEnough && points.map(this.place).every(inside)) return;
    this.scale = Number.isFinite(tightest) ? 0.8 * tightest : LEAST_SQUARE;
    this.origin = {
      x: (width - (left + right) * this.scale) / 2,
      y: (height + (bottom + top) * this.scale) / 2,
    };
  }
}

export function createDiagramCard(): Card {
  const canvas = element('canvas', 'diagram');
  const pen = canvas.getContext('2d');
  let viewport = new Viewport();
  let era: number | undefined;
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', 'The spheres’ momenta laid tip to tail, and their total');
  return {
    parts: [canvas],
    draw: ({ frame, status }) => {
      const { clientWidth: width, clientHeight: height } = canvas;
      if (!pen || width <= 2 * MARGIN) return '';
      if (status.era !== era) viewport = new Viewport();
      era = status.era;
      const links = momentumChain(frame, MOST_LINKS);
      viewport.fit([ORIGIN, ...links], width, height);
      const square = roundUp(LEAST_SQUARE / viewport.scale);
      // Setting the size clears the canvas too.
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.font = CANVAS_FONT;
      pen.textAlign = 'center';
      pen.textBaseline = 'middle';
      drawGrid(pen, viewport.origin, square * viewport.scale, width, height);
      drawChain(pen, links, viewport.place, frame.traits);
      const perLink = Math.ceil(populationOf(frame.traits).count / MOST_LINKS);
      const sum = formatMomentum(status);
      const total =
        sum === '0, 0'
          ? 'The chain closes: their total is zero.'
          : `The thick arrow is their total, (${sum}) kg·m/s.`;
      const grouping = perLink > 1 ? ` Each link sums ${perLink} spheres.` : '';
      return `${total} A square of the grid is ${formatNumber(square)} kg·m/s.${grouping}`;
    },
  };
}
