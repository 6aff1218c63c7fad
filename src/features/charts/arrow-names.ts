import type { Line } from '../../editor/marks/obstacles.ts';
import { layOutTags, threadOf } from '../../editor/marks/tag-layout.ts';
import type { Vector } from '../../scene/types.ts';
import { INKS, inkAt } from './card.ts';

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
export function nameArrows(pen: CanvasRenderingContext2D, arrows: NamedArrow[], otherLines: Line[]): void {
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
