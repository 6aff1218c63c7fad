import { addPart } from '../../document/commands/part-commands.ts';
import { keepOnTable } from '../../document/placing/points.ts';
import { fromPolar, toPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { magnitude, minus, plus, times, ZERO } from '../../scene/vector.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import { constrain, speedPerMetre } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { typicalTraits } from '../parts/spheres.ts';
import { describePlace, formatPolar, roundUp } from '../text/format.ts';
import type { Stroke, Tool, ToolInfo, Variants } from '../toolbox/tool.ts';
import { TraitChoice } from './trait-choice.ts';

/** CSS pixels. A pull that ends this near its start means rest. */
const REST_RADIUS = 6;
/** A pull's length counts in steps of at least this many CSS pixels, and its angle in these degrees. */
const STEP = { pixels: 2, degrees: 1, withShift: 15 };

/** The velocity that a pull stands for, with a round speed and a whole angle. */
export function pulledVelocity(from: Vector, to: ToolPoint, perMetre: number): Vector {
  const pull = minus(to.raw, from);
  const { size, angle } = toPolar(pull);
  if (to.input === 'keys') return times(pull, perMetre);
  if (size < REST_RADIUS * to.metresPerPixel) return ZERO;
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

  constructor(private readonly editor: Editor) {
    this.choice = new TraitChoice(editor.state, typicalTraits);
  }

  get height(): number {
    return this.choice.traits?.radius ?? 0;
  }

  begin(start: ToolPoint): Stroke | null {
    const { editor, choice, height } = this;
    const { traits } = choice;
    const place = this.placeAt(start);
    if (!place || !traits) return null;
    // The m/s in a metre of pull: as the arrows have it, or else what crosses the pull in a second on screen.
    const perMetre = (): number => speedPerMetre(editor, traits.mass) ?? 1 / editor.state.current.speed;
    const velocityAt = (point: ToolPoint): Vector => {
      const raw = constrain(point.raw, null, editor.state.current.instruments.lineLock);
      return point.isDrag && !this.isPeg ? pulledVelocity(place, { ...point, raw }, perMetre()) : ZERO;
    };
    const describe = (point: ToolPoint): string | undefined =>
      magnitude(velocityAt(point)) > 0 ? formatPolar(velocityAt(point)) : undefined;
    return {
      height,
      commit: async (point) => {
        const { x: vx, y: vy } = velocityAt(point);
        const { paused } = editor.state.current;
        const motion = describe(point);
        const sphere = { ...traits, ...place, vx, vy, fixed: this.isPeg };
        const [id] = await editor.scenes.edit([addPart('spheres', sphere)]);
        choice.keep(traits);
        // A sphere that stands still would not show where it is aimed.
        if (paused && motion) editor.setInstruments({ velocityArrows: true });
        return `${sphere.fixed ? 'Peg' : 'Sphere'} ${id} added. ${motion ?? describePlace(place)}`;
      },
      draw(sketch, point) {
        sketch.sphere(place, height);
        const motion = describe(point);
        if (!motion) return;
        const tip = plus(place, velocityAt(point), 1 / perMetre());
        sketch.arrow(place, tip, height);
        sketch.label(tip, motion, height);
      },
      describe,
    };
  }

  draw(sketch: Sketch, point: ToolPoint | null): void {
    const place = point && this.placeAt(point);
    if (place) sketch.sphere(place, this.height);
  }

  hint(): string | undefined {
    return this.isPeg ? 'Click to place a peg' : undefined;
  }

  addOptions(folder: Controls): void {
    this.choice.addOptions(folder);
    folder.toggle('Peg', { read: () => this.isPeg, write: (isPeg) => (this.isPeg = isPeg) });
  }

  /** Where a sphere would go; null off the table. */
  private placeAt(point: ToolPoint): Vector | null {
    const { status, instruments } = this.editor.state.current;
    if (!point.isOnTable || !status) return null;
    return keepOnTable(
      constrain(point, null, instruments.lineLock),
      { radius: this.height },
      status.settings.table,
    );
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
