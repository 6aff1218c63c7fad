import { type PackedScene, unpackScene } from '../../document/drafts/draft.ts';
import type { Kind } from '../../scene/kinds.ts';
import { circleOf, isGate, isPiston } from '../../scene/parts.ts';
import type { Sphere, Wall, Zone } from '../../scene/types.ts';
import { validateScene } from '../../scene/validate.ts';
import { MODE_COLORS, PEG_COLOR } from '../../view/theme/palette.ts';
import { PICTURE } from './catalogue.ts';

type Pen = CanvasRenderingContext2D;

const COLORS = {
  cloth: '#17654a',
  wood: '#7a4a2b',
  brass: '#c9a24d',
  gate: '#d8574a',
  pocket: '#07090a',
  source: '#ffffff38',
  counter: '#ffffff99',
} as const;
/** In pixels. */
const MARGIN = 26;
const RAIL = 11;
const LEAST = { radius: 0.8, wall: 2.5, shaded: 4 };

function drawZone(pen: Pen, { kind, x, y, radius, width = 0, height = 0 }: Zone, pixel: number): void {
  pen.beginPath();
  if (radius === undefined) pen.rect(x - width / 2, y - height / 2, width, height);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = pen.strokeStyle = COLORS[kind];
  pen.lineWidth = 1.5 * pixel;
  if (kind === 'counter') pen.stroke();
  else pen.fill();
}

function drawWall(pen: Pen, wall: Wall, pixel: number): void {
  const { x1, y1, x2, y2 } = wall;
  const circle = circleOf(wall);
  pen.beginPath();
  pen.moveTo(x1, y1);
  if (circle) {
    const { x, y, radius } = circle;
    pen.arc(x, y, radius, Math.atan2(y1 - y, x1 - x), Math.atan2(y2 - y, x2 - x), wall.bulge < 0);
  } else pen.lineTo(x2, y2);
  pen.strokeStyle = wall.color ?? COLORS[isPiston(wall) ? 'brass' : isGate(wall) ? 'gate' : 'wood'];
  pen.lineWidth = Math.max(wall.thickness, LEAST.wall * pixel);
  pen.globalAlpha = wall.open ? 0.35 : 1;
  pen.stroke();
  pen.globalAlpha = 1;
}

function drawSphere(pen: Pen, { x, y, radius, color, mode, fixed }: Sphere, pixel: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, LEAST.radius * pixel), 0, 2 * Math.PI);
  pen.fillStyle = color ?? (fixed && mode === 'elastic' ? PEG_COLOR : MODE_COLORS[mode]);
  pen.fill();
  if (radius < LEAST.shaded * pixel) return;
  const light = pen.createRadialGradient(x - 0.35 * radius, y + 0.4 * radius, 0, x, y, radius);
  light.addColorStop(0, '#fffa');
  light.addColorStop(0.4, '#fff0');
  light.addColorStop(0.6, '#0000');
  light.addColorStop(1, '#0007');
  pen.fillStyle = light;
  pen.fill();
}

/** A kept scene from above. It is drawn from the save itself, so it is never out of date and takes no storage. */
export function drawPlan(scene: PackedScene): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), PICTURE);
  const pen = canvas.getContext('2d') as Pen;
  const { table, walls = [], zones = [], spheres } = validateScene(unpackScene(scene));
  const { width, height } = table;
  const pixel = Math.max(width / (PICTURE.width - 2 * MARGIN), height / (PICTURE.height - 2 * MARGIN));
  pen.setTransform(1 / pixel, 0, 0, -1 / pixel, PICTURE.width / 2, PICTURE.height / 2);
  pen.lineCap = pen.lineJoin = 'round';
  pen.lineWidth = 2 * RAIL * pixel;
  pen.strokeStyle = COLORS.wood;
  pen.strokeRect(-width / 2, -height / 2, width, height);
  pen.fillStyle = COLORS.cloth;
  pen.fillRect(-width / 2, -height / 2, width, height);
  // From the bottom up.
  const layers: Record<Kind, () => void> = {
    zones: () => zones.map((zone) => drawZone(pen, zone, pixel)),
    walls: () => walls.map((wall) => drawWall(pen, wall, pixel)),
    spheres: () => spheres.map((sphere) => drawSphere(pen, sphere, pixel)),
  };
  for (const draw of Object.values(layers)) draw();
  return canvas;
}
