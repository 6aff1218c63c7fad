import { addPart } from '../../document/commands/part-commands.ts';
import { keepOnTable } from '../../document/placing/points.ts';
import { fromPolar, toPolar } from '../../formats/polar.ts';
import type { Traits, Vector } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import { constrain, speedPerMetre } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { typicalTraits } from '../parts/spheres.ts';
import { describePlace, formatPolar, roundUp } from '../text/format.ts';
import type { Tool, ToolInfo, Variants } from '../toolbox/tool.ts';
import { TraitChoice } from './trait-choice.ts';

/** CSS pixels. A pull that ends this near its start means rest. */
const REST_RADIUS = 6;
/** A pull's length counts in steps of at least this many CSS pixels, and its angle in these degrees. */
const STEP = { pixels: 2, degrees: 1, withShift: 15 };

/** The velocity that a pull stands for, with a round speed and a whole angle. */
export function pulledVelocity(from: Vector, to: ToolPoint, perMetre: number): Vector {
  const pull = { x: to.raw.x - from.x, y: to.raw.y - from.y };
  const { size, angle } = toPolar(pull);
  if (to.input === 'keys') return { x: pull.x * perMetre, y: pull.y * perMetre };
  if (size < REST_RADIUS * to.metresPerPixel) return { x: 0, y: 0 };
  const speedStep = roundUp(STEP.pixels * to.metresPerPixel * perMetre);
  const angleStep = to.shift ? STEP.withShift : STEP.degrees;
  return fromPolar({
    size: constrain({ x: size * perMetre, y: 0 }, speedStep, false).x,
    angle: Math.round(angle / angleStep) * angleStep,
  });
}

/** A click places one sphere, at the nearest room, and a pull gives it a velocity. */
export class SphereTool implements Tool {
  readonly variants: Variants = {
    names: ['Sphere', 'Peg'],
    read: () => (this.isPeg ? 'Peg' : 'Sphere'),
    choose: (name) => (this.isPeg = name === 'Peg'),
  };
  private readonly choice: TraitChoice;
  private isPeg = false;
  /** Where the sphere will go; null while nothing points at the table. */
  private place: Vector | null = null;
  private velocity: Vector = { x: 0, y: 0 };

  constructor(private readonly editor: Editor) {
    this.choice = new TraitChoice(editor.state, typicalTraits);
  }

  get height(): number {
    return this.traits?.radius ?? 0;
  }

  hover(point: ToolPoint | null): void {
    const { traits } = this;
    const { status, instruments } = this.editor.state.current;
    this.velocity = { x: 0, y: 0 };
    this.place = null;
    if (!point?.isOnTable || !status || !traits) return;
    const sphere = { radius: traits.radius, fixed: false };
    this.place = keepOnTable(constrain(point, null, instruments.lineLock), sphere, status.settings.table);
  }

  begin(point: ToolPoint): void {
    this.hover(point);
  }

  move(point: ToolPoint): void {
    const { place } = this;
    if (!place || this.isPeg) return;
    const { lineLock } = this.editor.state.current.instruments;
    const to = { ...point, raw: constrain(point.raw, null, lineLock) };
    this.velocity = point.isDrag ? pulledVelocity(place, to, this.perMetre) : { x: 0, y: 0 };
  }

  async commit(point: ToolPoint): Promise<string | undefined> {
    this.move(point);
    const { editor, place, traits, velocity, isPeg } = this;
    const { paused } = editor.state.current;
    if (!place || !traits) return undefined;
    const motion = this.describe();
    const sphere = { ...traits, x: place.x, y: place.y, vx: velocity.x, vy: velocity.y, fixed: isPeg };
    const [id] = await editor.scenes.edit([addPart('spheres', sphere)]);
    this.choice.keep(traits);
    // A sphere that stands still would not show where it is aimed.
    if (paused && motion) editor.setInstruments({ velocityArrows: true });
    return `${isPeg ? 'Peg' : 'Sphere'} ${id} added. ${motion ?? describePlace(place)}`;
  }

  cancel(): void {
    this.hover(null);
  }

  draw(sketch: Sketch): void {
    const { place, height, velocity } = this;
    if (!place) return;
    sketch.sphere(place, height);
    const motion = this.describe();
    if (!motion) return;
    const tip = { x: place.x + velocity.x / this.perMetre, y: place.y + velocity.y / this.perMetre };
    sketch.arrow(place, tip, height);
    sketch.label(tip, motion, height);
  }

  describe(): string | undefined {
    const { velocity } = this;
    return velocity.x === 0 && velocity.y === 0 ? undefined : formatPolar(velocity);
  }

  hint(): string | undefined {
    return this.isPeg ? 'Click to place a peg' : undefined;
  }

  addOptions(folder: Controls): void {
    this.choice.addOptions(folder);
    folder.toggle('Peg', { read: () => this.isPeg, write: (isPeg) => (this.isPeg = isPeg) });
  }

  private get traits(): Traits | undefined {
    const { status } = this.editor.state.current;
    return status ? this.choice.on(status) : undefined;
  }

  /** The m/s in a metre of pull: as the arrows have it, or else what crosses the pull in a second on screen. */
  private get perMetre(): number {
    return speedPerMetre(this.editor, this.traits?.mass ?? 1) ?? 1 / this.editor.state.current.speed;
  }
}

export const SPHERE_TOOL: ToolInfo = {
  name: 'sphere',
  label: 'Sphere',
  key: '3',
  icon: 'M4.5 12a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0M8.2 11.5a3.8 3.8 0 0 1 3.3-3.3',
  hint: 'Click to place a sphere; pull to give it a velocity',
  selectsNothing: true,
  create: (editor) => new SphereTool(editor),
};
