import type uPlot from 'uplot';
import { capturePointer, Press } from '../../editor/input/press.ts';
import { labelled } from '../../editor/widgets/dom.ts';
import { INKS, inkAt } from './card.ts';
import type { Marks, Spot } from './motion/marks.ts';
import { tangentAt } from './motion/reading.ts';
import { Plot } from './plot.ts';

/** In CSS pixels: how near a pointer has to be to a mark or a landmark, and half the length of a tangent. */
const REACH = { mouse: 6, touch: 12 };
const TANGENT = 34;
const MOVES: Record<string, [way: 1 | -1, to: 'point' | 'landmark']> = {
  ArrowLeft: [-1, 'point'],
  ArrowRight: [1, 'point'],
  ArrowDown: [-1, 'landmark'],
  ArrowUp: [1, 'landmark'],
};
const KEYS =
  'Instant to read off. Left and right move it, up and down go to a peak, a zero or a hit, and Shift spans two instants.';

/** Draws a rule at each instant, with each line's tangent at a lone one or its chord between two. */
function drawMarks(chart: uPlot, marks: Marks, colors: string[]): void {
  if (marks.times.length === 0 && marks.pointed === null) return;
  const { ctx, bbox, root } = chart;
  const pixel = devicePixelRatio;
  const placeOf = (time: number, value: number): [number, number] => [
    chart.valToPos(time, 'x', true),
    chart.valToPos(value, 'y', true),
  ];
  const stroke = (color: string, from: [number, number], to: [number, number]): void => {
    ctx.strokeStyle = inkAt(root, color);
    ctx.stroke(new Path2D(`M${from}L${to}`));
  };
  const { instants } = marks;
  ctx.save();
  ctx.clip(
    new Path2D(
      `M${bbox.left - 4 * pixel},0h${bbox.width + 8 * pixel}v${bbox.top + bbox.height}H${bbox.left - 4 * pixel}z`,
    ),
  );
  ctx.setLineDash([]);
  ctx.lineWidth = pixel;
  for (const [x] of instants.map((time) => placeOf(time, 0)))
    stroke(INKS.muted, [x, bbox.top], [x, bbox.top + bbox.height]);
  marks.lines.forEach((line, subject) => {
    const points = instants.flatMap((time) => {
      const tangent = tangentAt(line, time);
      return tangent ? { time, ...tangent, place: placeOf(time, tangent.value) } : [];
    });
    if (points.length === 2) stroke(INKS.total, points[0].place, points[1].place);
    else if (instants.length === 1 && Number.isFinite(points[0]?.slope)) {
      const [{ time, value, slope, place }] = points;
      const way = placeOf(time + 1, value + slope).map((part, axis) => part - place[axis]);
      const [dx, dy] = way.map((part) => (part * TANGENT * pixel) / Math.hypot(...way));
      stroke(INKS.total, [place[0] - dx, place[1] - dy], [place[0] + dx, place[1] + dy]);
    }
    ctx.fillStyle = inkAt(root, colors[subject]);
    for (const { place } of points) {
      ctx.beginPath();
      ctx.arc(...place, 3.5 * pixel, 0, 2 * Math.PI);
      ctx.fill();
    }
  });
  ctx.restore();
}

function spotOf(chart: uPlot, { clientX, clientY, pointerType }: PointerEvent): Spot {
  const { left, top, width } = chart.over.getBoundingClientRect();
  const reach = pointerType === 'mouse' ? REACH.mouse : REACH.touch;
  const sizeOf = (scale: string): number => Math.abs(chart.posToVal(reach, scale) - chart.posToVal(0, scale));
  return {
    time: chart.posToVal(Math.min(Math.max(clientX - left, 0), width), 'x'),
    value: chart.posToVal(clientY - top, 'y'),
    reach: { time: sizeOf('x'), value: sizeOf('y') },
  };
}

/** Tells screen readers what is read off. Figures that run on with the present would be read out without end. */
export function describeMarks(
  { chart: { over } }: Plot,
  { times, span }: Marks,
  ariaValueText: string,
): void {
  if (times.length === 0 && over.matches(':focus')) return;
  const [ariaValueMin, ariaValueMax] = span;
  Object.assign(over, { ariaValueMin, ariaValueMax, ariaValueNow: times.at(-1) ?? span[1], ariaValueText });
}

/** A plot on which pointers and keys move the marks. `changed` hears of that. */
export function createMarkedPlot(
  signal: AbortSignal,
  colors: string[],
  marks: Marks,
  changed: () => void,
): Plot {
  const plot = new Plot(signal, {
    description: 'Chart of motion over time',
    unit: 's',
    height: 150,
    lines: colors.map((color) => ({ label: '', color })),
    overlay: (chart) => drawMarks(chart, marks, colors),
  });
  const { chart } = plot;
  const over = Object.assign(labelled(chart.over, 'slider', KEYS), { tabIndex: 0 });
  over.classList.add('carom-marker');
  let held: { press: Press; drag(to: Spot): void } | null = null;
  over.onpointerdown = (event): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    capturePointer(over, event);
    held = { press: new Press(event), drag: marks.press(spotOf(chart, event)) };
    changed();
  };
  over.onpointermove = (event): void => {
    if (!event.isPrimary) return;
    held?.press.follow(event);
    if (held?.press.dragging) held.drag(spotOf(chart, event));
    else if (!held) marks.pointed = marks.snapped(spotOf(chart, event));
    changed();
  };
  over.onpointerup = (): void => {
    held = null;
  };
  over.onpointerleave = over.onpointercancel = (): void => {
    held = marks.pointed = null;
    changed();
  };
  over.onkeydown = (event): void => {
    const move = MOVES[event.key];
    if (event.key === 'Escape') marks.times = [];
    else if (move && !(event.altKey || event.ctrlKey || event.metaKey)) marks.move(...move, event.shiftKey);
    else return;
    event.preventDefault();
    changed();
  };
  return plot;
}
