import { ringPath } from '../../editor/display/svg-paths.ts';
import { element, svgElement } from '../../editor/widgets/dom.ts';
import { fromPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, distance, minus, normalized, perpendicular, plus } from '../../scene/vector.ts';
import type { DrawnSphere } from '../../view/spheres/sphere-data.ts';
import type { Disc, TableView } from '../../view/table-view.ts';
import type { Track } from './messages.ts';
import { FINE_REACH } from './pull.ts';
import { cueShapes, meterShapes, type Shape, trackShapes } from './shapes.ts';

/** CSS pixels between the read-out and the sphere, and between it and whatever lies round the table. */
const READ_OUT = { gap: 30, margin: 4 };

/** Among more spheres than this, the lines show only if the table is dimmed. */
const CROWD = 150;

interface AimDrawing {
  tracks: readonly Track[];
  /** Null once the shot has been made, while its lines fade. */
  ball: DrawnSphere | null;
  /** In degrees on the table, and from 0 to 1. */
  stroke: { angle: number; power: number } | null;
  /** The lines of the read-out. */
  lines: string[];
  /** Where a finger has come to rest, in client pixels. */
  steadiedAt: Vector | null;
}

/** The cue, the power, and the lines of the future, over the picture of the table. */
export class AimPicture {
  private readonly svg = svgElement('svg');
  private readonly readOut = element('div', 'aim-read-out');
  private readonly element = element('div', 'aim', this.svg, this.readOut);

  constructor(private readonly view: TableView) {}

  clear(): void {
    this.element.remove();
  }

  show(parent: HTMLElement, { tracks, ball, stroke, lines, steadiedAt }: AimDrawing): void {
    const { view, element: root } = this;
    if (root.parentNode !== parent) parent.append(root);
    const bounds = parent.getBoundingClientRect();
    const project = view.projector();
    const shapes: Shape[] = trackShapes(view, tracks, project);
    const disc = ball && view.screenDisc(ball, ball.radius, project);
    const way = ball && disc && stroke && this.screenWay(ball, disc, stroke.angle);
    if (disc) shapes.push(...meterShapes(disc, way ?? { x: 0, y: -1 }, stroke?.power ?? null));
    if (disc && way) shapes.push(...cueShapes(disc, way, stroke.power));
    if (steadiedAt)
      shapes.push({ look: 'fine', outline: ringPath({ ...steadiedAt, radius: 2 * FINE_REACH }) });
    // Shapes are in client pixels.
    this.svg.setAttribute('viewBox', `${bounds.left} ${bounds.top} ${bounds.width} ${bounds.height}`);
    this.draw(shapes);
    root.classList.toggle('carom-aim-played', ball === null);
    root.classList.toggle('carom-aim-crowded', ball !== null && view.spheres.count > CROWD);
    this.readOut.hidden = !way;
    if (disc && way) this.placeReadOut(lines, disc, way, bounds);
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
    const { top, right, bottom, left } = this.view.insets;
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
