import { linePath, pathPoint, ringPath } from '../../editor/display/svg-paths.ts';
import { element, svgElement } from '../../editor/widgets/dom.ts';
import { fromPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, distance, minus, normalized, perpendicular, plus } from '../../scene/vector.ts';
import type { DrawnSphere } from '../../view/spheres/sphere-data.ts';
import type { Disc, TableView } from '../../view/table-view.ts';
import { type Future, type Shape, trackShapes } from './lines.ts';
import { FINE_REACH } from './pull.ts';

// In CSS pixels. `way` is the unit vector of the shot on screen, and `power` runs from 0 to 1.

const MARK_GAP = 3;
const METER = { gap: 6, leastRadius: 13 };
/** The cue's length is so many of the sphere's radii, within limits, and at full power it is drawn back by `draw`. */
const CUE = { radii: 22, shortest: 190, longest: 380, draw: 64 };
/** Half of the cue's thickness at the tip and at the butt, as shares of its length. */
const TAPER = { tip: 0.0085, butt: 0.02 };
/** The cue's tip, ferrule, shaft, joint and butt. Each ends at a share of its length. */
const PARTS = [
  { end: 0.014, color: '#4f8fd9' },
  { end: 0.05, color: '#f4f1e8' },
  { end: 0.6, color: '#dcb67d' },
  { end: 0.615, color: '#f4f1e8' },
  { end: 1, color: '#4a2416' },
];
const SHADOW: Vector = { x: 3, y: 7 };

function meterRadius(disc: Disc): number {
  return Math.max(METER.leastRadius, disc.radius + METER.gap);
}

/** A ring round the sphere, which fills from the cue's side towards the shot's. A null `power` leaves it empty. */
function meterShapes(disc: Disc, way: Vector, power: number | null): Shape[] {
  const radius = meterRadius(disc);
  const ring: Shape = { look: 'meter', outline: ringPath({ ...disc, radius }) };
  if (power === null) return [ring];
  const back = Math.atan2(-way.y, -way.x);
  const at = (turn: number): string =>
    pathPoint({ x: disc.x + radius * Math.cos(back + turn), y: disc.y + radius * Math.sin(back + turn) });
  const sweep = Math.PI * Math.max(power, 0.04);
  const arc = `A${radius} ${radius} 0 0 1`;
  const color = `color-mix(in oklch, var(--carom-series-sixth) ${Math.round(100 * power)}%, var(--carom-accent))`;
  return [ring, { look: 'power', outline: `M${at(-sweep)}${arc} ${at(0)}${arc} ${at(sweep)}`, color }];
}

function cueShapes(disc: Disc, way: Vector, power: number): Shape[] {
  const length = clamp(CUE.radii * disc.radius, CUE.shortest, CUE.longest);
  const gap = meterRadius(disc) + METER.gap + power * CUE.draw;
  /** `across` runs from −1 at one side to 1 at the other. */
  const point = (along: number, across: number, from: Vector): Vector => {
    const aside = across * length * (TAPER.tip + along * (TAPER.butt - TAPER.tip));
    return plus(plus(from, way, -gap - along * length), perpendicular(way), aside);
  };
  const band = (near: number, far: number, [left, right] = [-1, 1], from: Vector = disc): string =>
    `${linePath([point(near, left, from), point(far, left, from), point(far, right, from), point(near, right, from)])}Z`;
  const cue = (color: string, outline: string): Shape => ({ look: 'cue', color, outline });
  // Lit from the top of the screen.
  const lit = -0.45 * way.x;
  const dark = way.x >= 0 ? 1 : -1;
  return [
    { look: 'shadow', outline: band(0, 1, [-1, 1], plus(disc, SHADOW)) },
    ...PARTS.map(({ end, color }, at) => cue(color, band(PARTS[at - 1]?.end ?? 0, end))),
    cue('#0003', band(0, 1, [0.45 * dark, dark])),
    cue('#fff4', band(PARTS[0].end, 1, [lit - 0.2, lit + 0.2])),
  ];
}

/** CSS pixels between the read-out and the sphere, and between it and whatever lies round the table. */
const READ_OUT = { gap: 30, margin: 4 };

/** Among more spheres than this, the lines show only if the table is dimmed. */
const CROWD = 150;

interface AimDrawing extends Future {
  /** Null once the shot has been made, while its lines fade. */
  ball: DrawnSphere | null;
  /** In degrees on the table, and from 0 to 1. */
  stroke: { angle: number; power: number } | null;
  /** To the right of the sphere's middle, as a share of its radius. */
  side: number;
  /** The player's own balls, which get a ring, since on a small screen a stripe can look like a solid. */
  marked: DrawnSphere[];
  /** The lines of the read-out. */
  lines: string[];
  /** Where a finger has come to rest, in client pixels. */
  steadiedAt: Vector | null;
}

/** The cue, the power, and the lines of the future, over the picture of the table. */
export class AimPicture {
  private readonly svg = svgElement('svg', { class: 'carom-filmed' });
  private readonly readOut = element('div', 'aim-read-out');
  private readonly element = element('div', 'marks carom-aim', this.svg, this.readOut);

  constructor(private readonly view: TableView) {}

  clear(): void {
    this.element.remove();
  }

  show(parent: HTMLElement, drawing: AimDrawing): void {
    const { ball, marked, stroke, side, lines, steadiedAt } = drawing;
    const { view, element: root } = this;
    if (root.parentNode !== parent) parent.append(root);
    const bounds = parent.getBoundingClientRect();
    const project = view.projector();
    const shapes: Shape[] = trackShapes(view, drawing, project);
    for (const own of marked.flatMap((sphere) => view.screenDisc(sphere, sphere.radius, project) ?? []))
      shapes.push({ look: 'marked', outline: ringPath({ ...own, radius: own.radius + MARK_GAP }) });
    const disc = ball && view.screenDisc(ball, ball.radius, project);
    const way = ball && disc && stroke && this.screenWay(ball, disc, stroke.angle);
    if (disc) shapes.push(...meterShapes(disc, way ?? { x: 0, y: -1 }, stroke?.power ?? null));
    if (disc && way)
      shapes.push(
        ...cueShapes({ ...disc, ...plus(disc, perpendicular(way), side * disc.radius) }, way, stroke.power),
      );
    if (steadiedAt)
      shapes.push({ look: 'fine', outline: ringPath({ ...steadiedAt, radius: 2 * FINE_REACH }) });
    // Shapes are in client pixels.
    this.svg.setAttribute('viewBox', `${bounds.left} ${bounds.top} ${bounds.width} ${bounds.height}`);
    this.draw(shapes);
    root.classList.toggle('carom-aim-played', ball === null);
    root.classList.toggle('carom-aim-crowded', ball !== null && view.spheres.count > CROWD);
    this.readOut.hidden = !way || lines.length === 0;
    if (disc && way && lines.length > 0) this.placeReadOut(lines, disc, way, bounds);
  }

  /** The unit vector on screen of a direction on the table. */
  private screenWay(ball: DrawnSphere, disc: Disc, angle: number): Vector | null {
    const ahead = this.view.screenPoint(plus(ball, fromPolar({ size: ball.radius, angle })), ball.radius);
    return ahead && distance(ahead, disc) > 0 ? normalized(minus(ahead, disc)) : null;
  }

  private draw(shapes: Shape[]): void {
    const { svg } = this;
    while (svg.children.length > shapes.length) svg.lastChild?.remove();
    for (const [index, { look, outline, opacity = 1, color = '' }] of shapes.entries()) {
      const path = (svg.children[index] as SVGElement | undefined) ?? svg.appendChild(svgElement('path'));
      path.setAttribute('class', `carom-aim-${look}`);
      path.setAttribute('d', outline);
      Object.assign(path.style, { fillOpacity: opacity, strokeOpacity: opacity, color });
    }
  }

  /** Puts the read-out beside the sphere, clear of the shot and the cue, and above if it can, since a hand lies below. */
  private placeReadOut(lines: string[], disc: Disc, way: Vector, bounds: DOMRect): void {
    const { readOut } = this;
    if (readOut.textContent !== lines.join(''))
      readOut.replaceChildren(...lines.map((line) => element('div', 'aim-words', line)));
    const half = { x: readOut.offsetWidth / 2, y: readOut.offsetHeight / 2 };
    const { top, right, bottom, left } = this.view.rig.home.framing.insets;
    const within = (value: number, reach: number, from: number, to: number): number =>
      clamp(value, from + reach + READ_OUT.margin, to - reach - READ_OUT.margin);
    const reach = disc.radius + READ_OUT.gap + Math.abs(way.y) * half.x + Math.abs(way.x) * half.y;
    const [upper, lower] = (way.x >= 0 ? [1, -1] : [-1, 1]).map((side) => {
      const wanted = plus(minus(disc, bounds), perpendicular(way), -side * reach);
      const x = within(wanted.x, half.x, left, bounds.width - right);
      const y = within(wanted.y, half.y, top, bounds.height - bottom);
      return { x, y, pushed: Math.abs((x - wanted.x) * way.y - (y - wanted.y) * way.x) };
    });
    const { x, y } = upper.pushed > Math.max(lower.pushed, READ_OUT.gap / 2) ? lower : upper;
    readOut.style.translate = `${Math.round(x - half.x)}px ${Math.round(y - half.y)}px`;
  }
}
