import { GESTURES } from '../../editor/action.ts';
import type { Sketch } from '../../editor/display/sketch.ts';
import type { Editor } from '../../editor/editor.ts';
import type { Controls } from '../../editor/fields/controls.ts';
import type { ToolPoint } from '../../editor/input/tool-point.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { capitalize } from '../../editor/text/format.ts';
import { sphereNameIn } from '../../editor/text/names.ts';
import type { Tool, ToolInfo } from '../../editor/toolbox/tool.ts';
import { toPolar } from '../../formats/polar.ts';
import { type Access, mayUse } from '../../scene/access.ts';
import { LIMITS } from '../../scene/limits.ts';
import { between, check } from '../../scene/schema.ts';
import { distance, minus, normalized, plus, type Vector } from '../../scene/vector.ts';
import type { SphereData } from '../../view/spheres/sphere-data.ts';
import type { Feature } from '../feature.ts';
import styles from './aim.css?inline';
import { Cue, HITS_AHEAD, powerAt, speedAt, usualTopSpeed } from './cue.ts';
import { AimKeys } from './keys.ts';
import { AimPicture } from './picture.ts';
import { Pull } from './pull.ts';
import { ballAt, freeBall } from './targets.ts';
import { describeForecast, describeStroke, formatStroke, phraseOf } from './words.ts';

/** A finger that stays within this many CSS pixels for this long has come to rest. */
const REST = { pixels: 3, ms: 500 };
/** How long a shot's lines stay while it is played. The style sheet fades them over the same time. */
const LINGER_MS = 1800;
/** The direction of a pull is read this many CSS pixels from the sphere, which is below the horizon. */
const PROBE = 2;
/** After this many shots, a pull has no hint, which on a phone lies over the table. */
const HINTED_SHOTS = 3;

/** Pull back from a sphere, see what the shot will do, and let go. */
export class AimTool implements Tool {
  readonly cue: Cue;
  readonly keys: AimKeys;
  private readonly picture: AimPicture;
  readonly spheres: SphereData;
  /** Null unless a pointer has the cue. */
  pull: Pull | null = null;
  private input = 'mouse';
  private shots = 0;
  private restingAt: Vector | null = null;
  /** Waits for a finger to rest, or for the lines of a played shot to fade. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The full power that the user has typed, in m/s, and the document that it is for. */
  private chosenTop: { speed: number; sceneId: number } | null = null;
  /** The sphere that screen readers last heard named. */
  private namedId: number | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly redraw: () => void,
  ) {
    this.spheres = editor.view.spheres;
    this.cue = new Cue(editor, () => this.onForecast());
    this.keys = new AimKeys(editor.state, this);
    this.picture = new AimPicture(editor.view);
    editor.signal.addEventListener('abort', () => clearTimeout(this.timer));
    // Play must not seem dead because the keys have left the cue raised.
    editor.state.watch(['paused'], ({ paused }) => {
      if (!paused && this.cue.id !== null && !this.pull) this.cancel();
    });
  }

  get topSpeed(): number {
    const { status, scene } = this.editor.state.current;
    if (this.chosenTop?.sceneId === scene.id) return this.chosenTop.speed;
    return status ? usualTopSpeed(status, scene.ownView?.playbackSpeed) : 1;
  }

  get height(): number {
    return this.editor.state.current.status?.census.typical.radius ?? 0;
  }

  say(text: string): void {
    this.editor.say(text);
  }

  takes(point: ToolPoint): boolean {
    return ballAt(this.editor.view, point) !== null;
  }

  hover(point: ToolPoint | null): void {
    const { view } = this.editor;
    view.highlight('spheres', { hovered: (point && ballAt(view, point)?.id) ?? null });
  }

  begin(point: ToolPoint): this | null {
    const ball = ballAt(this.editor.view, point);
    if (!ball) return null;
    this.cancel();
    this.hover(null);
    this.pull = new Pull(point.client);
    this.input = point.input;
    this.cue.take(ball.id);
    return this;
  }

  move({ client, shift, isDrag }: ToolPoint): void {
    const { pull, cue } = this;
    const { view } = this.editor;
    const ball = freeBall(this.spheres, cue.id);
    const disc = ball && view.screenDisc(ball, ball.radius);
    if (!pull || !ball || !disc) return;
    pull.follow(client, shift && cue.stroke !== null);
    const power = isDrag ? pull.power(disc, { width: innerWidth, height: innerHeight }) : null;
    const probe = plus(disc, normalized(minus(pull.grip, disc)), PROBE);
    const behind = view.tablePoint(probe.x, probe.y, ball.radius);
    if (power === null || !behind) cue.draw(null);
    else {
      const { angle } = toPolar(minus(ball, behind));
      cue.draw({ size: speedAt(power, this.topSpeed), angle: Number(angle.toFixed(pull.isFine ? 2 : 1)) });
    }
    if (this.input !== 'mouse') this.awaitRest(pull, client);
  }

  async commit(): Promise<string | undefined> {
    const { cue } = this;
    const { id, stroke } = cue;
    if (stroke) this.shots++;
    this.letGo();
    this.timer = setTimeout(() => {
      if (cue.id === null) cue.lower();
      this.redraw();
    }, LINGER_MS);
    const name = id === null ? '' : phraseOf(id, this.spheres.labels);
    return (await cue.release()) && stroke ? `Shot ${name}: ${describeStroke(stroke)}` : undefined;
  }

  cancel(): void {
    this.letGo();
    this.cue.lower();
    this.picture.clear();
  }

  dismiss(): boolean {
    const wasAiming = this.cue.id !== null;
    this.cancel();
    return wasAiming;
  }

  draw(sketch: Sketch): void {
    const { cue, pull, spheres } = this;
    const { id, stroke, forecast } = cue;
    const ball = freeBall(spheres, id);
    // A pocket or an undo may have taken the sphere since the picture last showed it.
    if (id !== null && !ball) this.cancel();
    if (!ball && !cue.forecast) {
      this.picture.clear();
      return;
    }
    const { labels } = spheres;
    const lines = ball && stroke ? [formatStroke(stroke)] : [];
    if (ball && !pull) lines[0] = `${sphereNameIn(labels, ball.id)}: ${lines[0]}`;
    if (ball && forecast && (!pull || forecast.refusal)) lines.push(describeForecast(forecast, labels));
    this.picture.show(sketch.element, {
      tracks: forecast?.tracks ?? [],
      ball,
      stroke: stroke && { angle: stroke.angle, power: powerAt(stroke.size, this.topSpeed) },
      lines,
      steadiedAt: pull?.steadiedAt ?? null,
    });
  }

  hint({ instruments: { pool: cueLabel } }: EditorState): string | undefined {
    const { cue, pull, input, shots } = this;
    if (cue.id === null && shots > 0) return '';
    if (cue.id === null) return cueLabel ? 'Pull back from the cue ball, and let go' : undefined;
    if (!pull) return 'Arrows aim, finely with Shift; Enter shoots';
    if (shots >= HINTED_SHOTS) return '';
    if (!cue.stroke) return 'Pull back to aim; let go here to cancel';
    return input === 'mouse'
      ? 'Let go to shoot; Shift aims finely, Esc cancels'
      : 'Let go to shoot; hold still to aim finely';
  }

  addOptions(folder: Controls): void {
    const { cue } = this;
    const [power, hits] = ['Full power (m/s)', 'Hits ahead'];
    folder.number(power, {
      read: () => this.topSpeed,
      write: async (value) => {
        const speed = check(between(1 / LIMITS.speed, LIMITS.speed), value, power);
        this.chosenTop = { speed, sceneId: this.editor.state.current.scene.id };
      },
    }).domElement.title = 'The speed of the hardest shot. The softest has a hundredth of it.';
    folder.number(hits, {
      slider: [HITS_AHEAD.min, HITS_AHEAD.max],
      whole: true,
      read: () => cue.hits,
      write: async (value) => {
        cue.hits = check(between(HITS_AHEAD.min, HITS_AHEAD.max), value, hits);
        cue.ask();
      },
    }).domElement.title = 'How far the line follows the sphere that is shot.';
  }

  private onForecast(): void {
    const { id, stroke, forecast, isForeseen } = this.cue;
    const { labels } = this.spheres;
    this.redraw();
    if (this.pull || id === null || !stroke || !forecast || !isForeseen) return;
    const name = id === this.namedId ? '' : `${capitalize(phraseOf(id, labels))}: `;
    this.namedId = id;
    this.say(`${name}${describeStroke(stroke)} ${describeForecast(forecast, labels)}`);
  }

  /** A finger has no Shift key, and aims finely by holding still. */
  private awaitRest(pull: Pull, at: Vector): void {
    if (this.restingAt && distance(at, this.restingAt) <= REST.pixels) return;
    this.restingAt = at;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.cue.stroke) pull.steady();
      this.redraw();
    }, REST.ms);
  }

  private letGo(): void {
    clearTimeout(this.timer);
    this.pull = this.restingAt = this.namedId = null;
  }
}

const isAllowed = (access: Access): boolean => mayUse(access, 'aim');

const AIM_TOOL: ToolInfo = {
  name: 'aim',
  label: 'Aim',
  key: '2',
  icon: 'M10 10.5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M3 21l5.8-5.8M18.6 5.4h.01M21 3h.01',
  hint: 'Pull back from a sphere, and let go',
  keyHint: 'N chooses a sphere, left and right turn, up and down set the speed, and Enter shoots.',
  help: [
    { group: GESTURES, keys: ['Pull back, with Aim'], text: 'See the shot; let go to play it', isAllowed },
    { group: 'Aim', keys: ['N', 'P'], text: 'Choose the sphere to shoot', isAllowed },
    { group: 'Aim', keys: ['←', '→'], text: 'Turn; finely with Shift, far with Ctrl', isAllowed },
    { group: 'Aim', keys: ['↑', '↓'], text: 'Harder, or softer; likewise', isAllowed },
    { group: 'Aim', keys: ['Enter', 'Esc'], text: 'Shoot, or cancel', isAllowed },
  ],
  create: (editor, redraw) => new AimTool(editor, redraw),
};

/** The Aim tool, which shows what a shot will do before it is played. */
export const aim: Feature = { styles, tools: [AIM_TOOL] };
