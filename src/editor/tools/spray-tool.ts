import type { Add } from '../../document/commands/part-commands.ts';
import { PITCH, placesUnder } from '../../document/placing/brush.ts';
import { Random } from '../../presets/random.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { LIMITS } from '../../scene/limits.ts';
import { MATERIALS } from '../../scene/materials.ts';
import type { Traits, Vector } from '../../scene/types.ts';
import { distance, lerp, ZERO } from '../../scene/vector.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { typicalTraits } from '../parts/spheres.ts';
import { BrushStroke } from '../scenes/strokes.ts';
import { tell } from '../state/core.ts';
import { type EditorState, isTilted } from '../state/state.ts';
import { formatAmount } from '../text/format.ts';
import type { Stroke, Tool, ToolInfo, Variants } from '../toolbox/tool.ts';
import { TraitChoice } from './trait-choice.ts';

/** A grain's radius is this share of the side of a square as large as the table: 0.12 m on the usual one. */
const GRAIN = { share: 1 / 130, restitution: 0.3 };
/** Seconds in which a sphere of the gas would cross that square. */
const GAS_CROSSING = 5;
/** With this many spheres on the table, the spray makes more of their kind. */
const CROWD = 50;
/** Spheres across the brush. */
const BRUSH = { usual: 9, min: 2, max: 60 };
/** A brush that is held still fills the room that spheres have left, this often. */
const REFILL_MS = 120;
/** A stroke fills this many pitches behind the pointer at most, however far it jumps over tiny spheres. */
const LONGEST_SWEEP = 300;

function usualTraits(status: Status): Traits {
  const typical = typicalTraits(status);
  if (status.freeCount >= CROWD) return typical;
  const { width, height } = status.settings.table;
  const grain = Number((GRAIN.share * Math.sqrt(width * height)).toPrecision(2));
  const radius = Math.max(grain, LIMITS.radius.min);
  return { ...typical, radius, mode: 'inelastic', restitution: GRAIN.restitution };
}

/** A brush that fills the free room under it with spheres. */
export class SprayTool implements Tool {
  readonly variants: Variants = {
    names: ['Grains', 'Gas'],
    read: () => {
      if (this.speed > 0) return this.choice.traits?.mode === 'elastic' ? 'Gas' : undefined;
      return this.choice.traits?.mode === 'inelastic' ? 'Grains' : undefined;
    },
    choose: (name) => {
      const { width, height } = this.editor.state.current.status?.settings.table ?? { width: 0, height: 0 };
      const isGas = name === 'Gas';
      this.speed = isGas ? Number((Math.sqrt(width * height) / GAS_CROSSING).toPrecision(1)) : 0;
      const traits = isGas
        ? { mode: 'elastic', ...MATERIALS.Smooth }
        : { mode: 'inelastic', restitution: GRAIN.restitution };
      Object.assign(this.choice.chosen, traits);
    },
  };
  readonly choice: TraitChoice;
  /** The speed of new spheres in m/s. Each has a direction of its own. */
  private speed = 0;
  private across = BRUSH.usual;
  private readonly random = new Random(Date.now());

  constructor(private readonly editor: Pick<Editor, 'state' | 'scenes'>) {
    this.choice = new TraitChoice(editor.state, usualTraits);
  }

  get height(): number {
    return this.choice.traits?.radius ?? 0;
  }

  begin(start: ToolPoint): Stroke | null {
    const { state, scenes } = this.editor;
    // The stroke keeps these traits, though the usual ones follow what is on the table.
    const { traits } = this.choice;
    if (!traits) return null;
    const edits = new BrushStroke(scenes);
    let [filledTo, pointer] = [start.raw, start.raw];
    const spray = (): void => {
      edits.add([this.fill(filledTo, pointer, traits)]);
      filledTo = pointer;
    };
    const refill = setInterval(() => {
      if (!edits.isBusy && (!state.current.paused || edits.added === 0)) spray();
    }, REFILL_MS);
    // A finger may be the first of a pinch.
    if (start.input !== 'touch') spray();
    return {
      height: traits.radius,
      move(point) {
        pointer = point.raw;
        if (point.isDrag || point.input === 'keys') spray();
      },
      commit: async (point) => {
        clearInterval(refill);
        pointer = point.raw;
        spray();
        await edits.finish();
        if (edits.added === 0) return tell(state, 'There is no free room there.');
        this.choice.keep(traits);
        return `${formatAmount(edits.added, 'sphere')} added.`;
      },
      cancel() {
        clearInterval(refill);
        return edits.cancel();
      },
      draw: (sketch, { raw }) => {
        sketch.circle(raw, this.brushRadius(traits.radius), 'guide', traits.radius);
        sketch.label(raw, formatAmount(state.current.status?.freeCount ?? 0, 'sphere'), traits.radius);
      },
      hint: () => SPRAY_TOOL.hint,
    };
  }

  draw(sketch: Sketch, point: ToolPoint | null): void {
    if (!point) return;
    sketch.circle(point.raw, this.brushRadius(this.height), 'guide', this.height);
    sketch.sphere(point.raw, this.height);
  }

  /** Leads on to the pour, once there is something to pour and something to pour it through. */
  hint(state: EditorState): string | undefined {
    const { status, walls, paused } = state;
    const isReady =
      status && status.freeCount >= CROWD && status.measurement.kineticEnergy === 0 && walls.length > 0;
    if (!isReady) return undefined;
    if (!isTilted(state)) return 'Spray more, or press Tilt to pour them';
    return paused ? 'Spray more, or press Play to pour them' : undefined;
  }

  addOptions(folder: Controls): void {
    this.choice.addOptions(folder);
    folder.number('Speed (m/s)', {
      slider: [0, 20],
      limits: { min: 0, max: LIMITS.speed },
      tooltip: 'Each sphere sets off at this speed, in a direction of its own.',
      read: () => this.speed,
      write: (speed: number) => (this.speed = speed),
    });
    folder.number('Spheres across', {
      slider: [BRUSH.min, BRUSH.max],
      limits: BRUSH,
      whole: true,
      tooltip: 'The width of the brush.',
      read: () => this.across,
      write: (across: number) => (this.across = across),
    });
  }

  private brushRadius(sphereRadius: number): number {
    return (this.across * PITCH * sphereRadius) / 2;
  }

  /** The command that fills the room that the brush passes over. */
  private fill(from: Vector, to: Vector, traits: Traits): Add {
    const { random, speed } = this;
    const share = Math.min(1, (LONGEST_SWEEP * PITCH * traits.radius) / distance(from, to));
    const sweep = { from: lerp(to, from, share), to, radius: this.brushRadius(traits.radius) };
    const spheres = placesUnder(sweep, traits.radius, random).map((place) => {
      const way = speed > 0 ? random.direction() : ZERO;
      return { ...traits, ...place, vx: speed * way.x, vy: speed * way.y };
    });
    return { type: 'add', parts: { spheres }, onlyWhereFree: true, sweeps: [sweep] };
  }
}

export const SPRAY_TOOL: ToolInfo = {
  name: 'spray',
  label: 'Spray',
  key: '4',
  icon: 'M10.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M4 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M17 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M7.2 6.3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M13.8 6.3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M7.2 17.7a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M13.8 17.7a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
  hint: 'Drag to fill the free room with spheres',
  selectsNothing: true,
  create: (editor) => new SprayTool(editor),
};
