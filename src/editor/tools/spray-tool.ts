import { PITCH, placesUnder } from '../../document/placing/brush.ts';
import { Random } from '../../presets/random.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { LIMITS } from '../../scene/limits.ts';
import type { Traits, Vector } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { typicalTraits } from '../parts/spheres.ts';
import { BrushStroke } from '../scenes/strokes.ts';
import { type EditorState, isTilted } from '../state/state.ts';
import { formatAmount } from '../text/format.ts';
import type { Tool, ToolInfo, Variants } from '../toolbox/tool.ts';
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
  const radius = Math.max(
    Number((GRAIN.share * Math.sqrt(width * height)).toPrecision(2)),
    LIMITS.radius.min,
  );
  return { radius, mass: typical.mass, mode: 'inelastic', restitution: GRAIN.restitution };
}

interface Spraying {
  edits: BrushStroke;
  /** Fixed at the stroke's start, since the usual traits follow what is on the table. */
  traits: Traits;
  /** How far the stroke has been filled. */
  from: Vector;
  timer: ReturnType<typeof setInterval>;
}

/** A brush that fills the free room under it with spheres. */
export class SprayTool implements Tool {
  readonly variants: Variants = {
    names: ['Grains', 'Gas'],
    read: () => {
      if (this.speed > 0) return this.traits?.mode === 'elastic' ? 'Gas' : undefined;
      return this.traits?.mode === 'inelastic' ? 'Grains' : undefined;
    },
    choose: (name) => {
      const { width, height } = this.editor.state.current.status?.settings.table ?? { width: 0, height: 0 };
      const isGas = name === 'Gas';
      this.speed = isGas ? Number((Math.sqrt(width * height) / GAS_CROSSING).toPrecision(1)) : 0;
      Object.assign(
        this.choice.chosen,
        isGas ? { mode: 'elastic' } : { mode: 'inelastic', restitution: GRAIN.restitution },
      );
    },
  };
  readonly choice: TraitChoice;
  /** The speed of new spheres in m/s. Each has a direction of its own. */
  private speed = 0;
  private across = BRUSH.usual;
  private point: ToolPoint | null = null;
  private spraying: Spraying | null = null;
  private readonly random = new Random(Date.now());

  constructor(private readonly editor: Pick<Editor, 'state' | 'scenes'>) {
    this.choice = new TraitChoice(editor.state, usualTraits);
  }

  get height(): number {
    return this.traits?.radius ?? 0;
  }

  hover(point: ToolPoint | null): void {
    this.point = point;
  }

  begin(point: ToolPoint): void {
    const { traits } = this;
    if (!traits) return;
    const edits = new BrushStroke(this.editor.scenes);
    this.point = point;
    this.spraying = { edits, traits, from: point.raw, timer: setInterval(() => this.refill(), REFILL_MS) };
    // A finger may be the first of a pinch.
    if (point.input !== 'touch') this.spray();
  }

  move(point: ToolPoint): void {
    this.point = point;
    if (point.isDrag || point.input === 'keys') this.spray();
  }

  async commit(point: ToolPoint): Promise<string | undefined> {
    this.point = point;
    this.spray();
    const { traits } = this;
    const edits = this.end();
    await edits?.finish();
    if (!edits?.added || !traits) {
      this.editor.state.update({ message: { text: 'There is no free room there.', calm: true } });
      return undefined;
    }
    this.choice.keep(traits);
    return `${formatAmount(edits.added, 'sphere')} added.`;
  }

  cancel(): Promise<void> | undefined {
    return this.end()?.cancel();
  }

  draw(sketch: Sketch): void {
    const { point, height, spraying } = this;
    if (!point) return;
    sketch.circle(point.raw, this.brushRadius, 'guide', height);
    if (!spraying) sketch.sphere(point.raw, height);
    else
      sketch.label(
        point.raw,
        formatAmount(this.editor.state.current.status?.freeCount ?? 0, 'sphere'),
        height,
      );
  }

  /** Leads on to the pour, once there is something to pour and something to pour it through. */
  hint(state: EditorState): string | undefined {
    const { status, walls, paused } = state;
    const isReady =
      status && status.freeCount >= CROWD && status.measurement.kineticEnergy === 0 && walls.length > 0;
    if (!isReady || this.spraying) return undefined;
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

  private get traits(): Traits | undefined {
    const { status } = this.editor.state.current;
    return this.spraying?.traits ?? (status ? this.choice.on(status) : undefined);
  }

  private get brushRadius(): number {
    return (this.across * PITCH * this.height) / 2;
  }

  private refill(): void {
    const edits = this.spraying?.edits;
    if (edits && !edits.isBusy && (!this.editor.state.current.paused || edits.added === 0)) this.spray();
  }

  private spray(): void {
    const { spraying, random, speed } = this;
    if (!spraying || !this.point) return;
    const { traits } = spraying;
    const to = this.point.raw;
    const [dx, dy] = [spraying.from.x - to.x, spraying.from.y - to.y];
    const share = Math.min(1, (LONGEST_SWEEP * PITCH * traits.radius) / Math.hypot(dx, dy));
    const sweep = { from: { x: to.x + share * dx, y: to.y + share * dy }, to, radius: this.brushRadius };
    spraying.from = to;
    const spheres = placesUnder(sweep, traits.radius, random).map((place) => {
      const way = speed > 0 ? random.direction() : { x: 0, y: 0 };
      return { ...traits, ...place, vx: speed * way.x, vy: speed * way.y };
    });
    spraying.edits.add([{ type: 'add', parts: { spheres }, onlyWhereFree: true }]);
  }

  private end(): BrushStroke | undefined {
    const { spraying } = this;
    clearInterval(spraying?.timer);
    this.spraying = null;
    return spraying?.edits;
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
