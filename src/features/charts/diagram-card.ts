import type { Line } from '../../editor/marks/obstacles.ts';
import { layOutTags, threadOf } from '../../editor/marks/tag-layout.ts';
import { formatMomentum, formatNumber, roundUp } from '../../editor/text/format.ts';
import { sphereNameIn } from '../../editor/text/names.ts';
import { element, labelled } from '../../editor/widgets/dom.ts';
import { MOTION_STRIDE, PISTON_STRIDE, type SphereTraits } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { hexOf } from '../../scene/colors.ts';
import { MODES, type Vector } from '../../scene/types.ts';
import { distance, lerp, minus, normalized, perpendicular, plus, times, ZERO } from '../../scene/vector.ts';
import { MODE_COLORS } from '../../view/theme/palette.ts';
import { CANVAS_FONT, type Card, INKS, inkAt, SERIES } from './card.ts';
import { populationOf } from './population.ts';

const PISTONS = -1;

/** The tip of one link, in kg·m/s, and the index of the last sphere in it, or PISTONS. */
interface ChainLink extends Vector {
  index: number;
}

/**
 * The momenta of the free spheres and then of the pistons, laid tip to tail from the origin, so that the last tip is their total.
 * With more spheres than `mostLinks`, each link is the sum of several.
 */
export function momentumChain(frame: Frame, mostLinks: number): ChainLink[] {
  const { motion, traits, walls, pistons } = frame;
  const { count } = populationOf(traits);
  const perLink = Math.ceil(count / mostLinks);
  const links: ChainLink[] = [];
  let x = 0;
  let y = 0;
  for (let index = 0, added = 0; index < frame.count; index++) {
    if (traits.fixed[index]) continue;
    x += traits.mass[index] * motion[index * MOTION_STRIDE + 2];
    y += traits.mass[index] * motion[index * MOTION_STRIDE + 3];
    added++;
    if (added % perLink === 0 || added === count) links.push({ x, y, index });
  }
  if (pistons.length === 0) return links;
  const masses = new Map(walls.map(({ id, mass }) => [id, mass]));
  for (let at = 0; at < pistons.length; at += PISTON_STRIDE) {
    const [id, , , vx, vy] = pistons.subarray(at, at + PISTON_STRIDE);
    x += (masses.get(id) ?? 0) * vx;
    y += (masses.get(id) ?? 0) * vy;
  }
  return [...links, { x, y, index: PISTONS }];
}

/** In CSS pixels. A longer name is cut short. */
const NAME = { height: 11, mostWidth: 110 };

type Pen = CanvasRenderingContext2D;

interface Arrow {
  from: Vector;
  to: Vector;
  name: string;
  color: string;
}

function trace(pen: Pen, points: Vector[]): void {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

function shortened(pen: Pen, name: string): string {
  const letters = [...name];
  let text = name;
  while (pen.measureText(text).width > NAME.mostWidth && letters.pop()) text = `${letters.join('')}…`;
  return text;
}

/** Writes each arrow's name beside its middle, clear of the other names, and of the lines if it can. */
function nameArrows(pen: Pen, arrows: Arrow[], otherLines: Line[]): void {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  const shuns = [...arrows.map(({ from, to }) => ({ from, to, margin: 2 })), ...otherLines];
  const requests = arrows.map(({ from, to, name }) => {
    const text = shortened(pen, name);
    const size = { width: pen.measureText(text).width + 2, height: NAME.height };
    // Square to the arrow, on its upper side.
    const square = perpendicular(normalized(to.x < from.x ? minus(to, from) : minus(from, to)));
    const toward = distance(from, to) < 1 ? { x: 0, y: -1 } : square;
    return { text, shuns, size, toward, subject: { ...lerp(from, to, 0.5), width: 0, height: 0 } };
  });
  const places = layOutTags(requests, [], { x: width / 2, y: height / 2, width, height });
  pen.fillStyle = pen.strokeStyle = inkAt(pen.canvas, INKS.total);
  pen.lineWidth = 0.5;
  for (const [at, { text, subject }] of requests.entries()) {
    const place = places[at];
    if (!place) continue;
    pen.fillText(text, place.x, place.y);
    trace(pen, threadOf(place, subject) ?? []);
    pen.stroke();
  }
}

const MOST_LINKS = 500;
const MOST_ARROWS = 80;
const MOST_LANES = 8;
const MOST_LABELS = 12;
/** In CSS pixels. */
const MARGIN = 12;
const LEAST_SQUARE = 20;
const LANE = 24;

function lookOf({ ids, labels, color, mode }: SphereTraits, index: number): Pick<Arrow, 'name' | 'color'> {
  if (index === PISTONS) return { name: 'Piston', color: SERIES[2] };
  const name = sphereNameIn(labels, ids[index]);
  return { name, color: color[index] < 0 ? MODE_COLORS[MODES[mode[index]]] : hexOf(color[index]) };
}

function drawArrow(pen: Pen, from: Vector, to: Vector, color: string, width: number): void {
  const length = distance(from, to);
  if (length < 1) return;
  const head = times(minus(to, from), Math.min(length / 2, 4 + 2 * width) / length);
  const neck = minus(to, head);
  pen.strokeStyle = pen.fillStyle = inkAt(pen.canvas, color);
  pen.lineWidth = width;
  trace(pen, [from, neck]);
  pen.stroke();
  trace(pen, [to, ...[-0.45, 0.45].map((side) => plus(neck, perpendicular(head), side))]);
  pen.fill();
}

/** Arrows along x would hide each other, so each gets a lane, and a thread from its tip to the next one's tail. */
function drawLanes(pen: Pen, arrows: Arrow[]): void {
  const { length } = arrows;
  const height = pen.canvas.clientHeight;
  const lane = Math.min(LANE, (height - 2 * MARGIN) / length);
  const top = (height - lane * length + MARGIN) / 2;
  const inLane = ({ x }: Vector, row: number): Vector => ({ x, y: top + row * lane });
  const laid = arrows.map((arrow, row) => ({
    ...arrow,
    from: inLane(arrow.from, row),
    to: inLane(arrow.to, row),
  }));
  const total = { from: inLane(laid[0].from, length), to: inLane(laid[length - 1].to, length), margin: 4 };
  pen.fillStyle = `${inkAt(pen.canvas, INKS.total)}50`;
  pen.fillRect(total.from.x, top, 1, lane * length);
  for (const { to } of laid) pen.fillRect(to.x, to.y, 1, lane);
  drawArrow(pen, total.from, total.to, INKS.total, 5);
  for (const { from, to, color } of laid) drawArrow(pen, from, to, color, 2);
  const threads = laid.map(({ to }, row) => ({ from: to, to: inLane(to, row + 1), margin: 1 }));
  nameArrows(pen, laid, [...threads, total]);
}

/** `points` are the origin and the links' tips, on the canvas. */
function drawChain(pen: Pen, links: ChainLink[], points: Vector[], traits: SphereTraits): void {
  const { length } = links;
  const [from, to] = [points[0], points[length]];
  const arrows = links.map(({ index }, at) => ({
    from: points[at],
    to: points[at + 1],
    ...lookOf(traits, index),
  }));
  if (length > MOST_ARROWS) {
    pen.strokeStyle = inkAt(pen.canvas, SERIES[0]);
    pen.lineJoin = 'bevel';
    trace(pen, points);
    pen.stroke();
    drawArrow(pen, from, to, INKS.total, 2.5);
  } else if (length > 0 && length <= MOST_LANES && points.every(({ y }) => Math.abs(y - from.y) < 0.5)) {
    drawLanes(pen, arrows);
  } else {
    // The total is broad and lies underneath, so that it still shows when all the arrows lie along it.
    drawArrow(pen, from, to, `${inkAt(pen.canvas, INKS.total)}70`, 7);
    for (const arrow of arrows) drawArrow(pen, arrow.from, arrow.to, arrow.color, 2);
    if (length <= MOST_LABELS) nameArrows(pen, arrows, [{ from, to, margin: 4 }]);
  }
}

/** Chooses the part of the plane to show, and keeps to it while it serves, so that the total is seen to hold. */
class Viewport {
  /** Pixels for each kg·m/s. */
  scale = 0;
  origin = ZERO;

  place = ({ x, y }: Vector): Vector => plus(this.origin, { x, y: -y }, this.scale);

  fit(points: Vector[], width: number, height: number): void {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const tightest = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (top - bottom));
    const inside = ({ x, y }: Vector): boolean => Math.min(x, y, width - x, height - y) >= MARGIN / 2;
    const largeEnough = this.scale > (Number.isFinite(tightest) ? tightest / 3 : 0);
    if (largeEnough && points.map(this.place).every(inside)) return;
    this.scale = Number.isFinite(tightest) ? 0.8 * tightest : LEAST_SQUARE;
    const middle = { x: (left + right) / 2, y: -(bottom + top) / 2 };
    this.origin = plus({ x: width / 2, y: height / 2 }, middle, -this.scale);
  }
}

export function createDiagramCard(): Card {
  const description = 'The spheres’ momenta laid tip to tail, and their total';
  const canvas = labelled(element('canvas', 'diagram'), 'img', description);
  const pen = canvas.getContext('2d');
  let viewport = new Viewport();
  let era: number | undefined;
  return {
    parts: [canvas],
    draw: ({ frame, status, population }) => {
      const { clientWidth: width, clientHeight: height } = canvas;
      if (!pen || width <= 2 * MARGIN) return '';
      if (status.era !== era) viewport = new Viewport();
      era = status.era;
      const links = momentumChain(frame, MOST_LINKS);
      viewport.fit([ZERO, ...links], width, height);
      const square = roundUp(LEAST_SQUARE / viewport.scale);
      // Setting the size clears the canvas too.
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      pen.scale(devicePixelRatio, devicePixelRatio);
      Object.assign(pen, { font: CANVAS_FONT, textAlign: 'center', textBaseline: 'middle' });
      const [{ origin }, pitch] = [viewport, square * viewport.scale];
      pen.fillStyle = inkAt(canvas, INKS.grid);
      for (let x = origin.x % pitch; x < width; x += pitch) pen.fillRect(Math.round(x), 0, 1, height);
      for (let y = origin.y % pitch; y < height; y += pitch) pen.fillRect(0, Math.round(y), width, 1);
      drawChain(pen, links, [ZERO, ...links].map(viewport.place), frame.traits);
      const perLink = Math.ceil(population.count / MOST_LINKS);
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
