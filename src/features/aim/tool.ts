import type { Editor } from '../../editor/editor.ts';
import type { Controls } from '../../editor/fields/controls.ts';
import type { ToolPoint } from '../../editor/input/tool-point.ts';
import { type EditorState, shootableLabels } from '../../editor/state/state.ts';
import { capitalize } from '../../editor/text/format.ts';
import { sphereNameIn } from '../../editor/text/names.ts';
import type { Stroke, Tool } from '../../editor/toolbox/tool.ts';
import { element } from '../../editor/widgets/dom.ts';
import { toPolar } from '../../formats/polar.ts';
import { LIMITS } from '../../scene/limits.ts';
import { between, check } from '../../scene/schema.ts';
import { distance, minus, normalized, plus, type Vector } from '../../scene/vector.ts';
import type { SphereData } from '../../view/spheres/sphere-data.ts';
import { barToShooting, CENTRE, Cue, HITS_AHEAD, powerAt, speedAt, usualTopSpeed } from './cue.ts';
import { AimKeys } from './keys.ts';
import { AimPicture } from './picture.ts';
import { Pull } from './pull.ts';
import { playShownShots } from './shown-shots.ts';
import { hasStandingCue, Stance } from './stance.ts';
import { ballAt, freeBall } from './targets.ts';
import { turnCue } from './turning.ts';
import { describeForecast, describeStroke, formatStroke, PREVIEW_NAMES, phraseOf } from './words.ts';

/** A finger that stays within this many CSS pixels for this long has come to rest. */
const REST = { pixels: 3, ms: 500 };
/** How long a shot's lines stay while it is played. The style sheet fades them over the same time. */
const LINGER_MS = 1800;
/** The direction of a pull is read this many CSS pixels from the sphere, which is below the horizon. */
const PROBE = 2;
/** After this many shots, there is no hint. */
const HINTED_SHOTS = 3;

/** Pull back from a sphere, or turn a cue that stands by, see what the shot will do, and play it. */
export class AimTool implements Tool {
  readonly cue: Cue;
  readonly keys: AimKeys;
  readonly spheres: SphereData;
  /** Null unless a pointer has pulled the cue back. */
  pull: Pull | null = null;
  private readonly stance: Stance;
  private readonly picture: AimPicture;
  /** A layer of its own, since someone else's shot is shown whatever tool is chosen. */
  private readonly layer = element('div', 'marks carom-sketch', { ariaHidden: 'true' });
  private input = 'mouse';
  private shots = 0;
  private restingAt: Vector | null = null;
  /** Waits for a finger to rest. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Waits for the lines of a played shot to fade. */
  private lingering: ReturnType<typeof setTimeout> | undefined;
  /** The full power that the user has typed, in m/s, and the document that it is for. */
  private chosenTop: { speed: number; sceneId: number } | null = null;
  /** The sphere that screen readers last heard named. */
  private namedId: number | null = null;

  constructor(
    private readonly editor: Editor,
    redraw: () => void,
  ) {
    const { state, view, loop, signal } = editor;
    this.spheres = view.spheres;
    this.cue = new Cue(editor);
    this.keys = new AimKeys(state, this);
    this.stance = new Stance(state, this);
    this.picture = new AimPicture(view);
    editor.stage.append(this.layer);
    this.cue.onChange(() => {
      this.paint();
      this.announce();
      redraw();
    });
    loop.onDraw(() => {
      this.stance.update();
      this.paint();
    });
    playShownShots(editor, this.cue, () => this.shoot());
    signal.addEventListener('abort', () => {
      clearTimeout(this.timer);
      clearTimeout(this.lingering);
    });
    // Play must not seem dead because the keys have left the cue raised.
    state.watch(['paused'], ({ paused }) => {
      if (!paused && this.cue.hold === 'taken' && !this.pull) this.cancel();
    });
    state.watch(['instruments'], () => this.cue.id === null || this.cue.ask());
    let sceneId = 0;
    state.watch(['scene'], ({ scene }) => {
      if (scene.id !== sceneId) this.cue.setTip(CENTRE);
      sceneId = scene.id;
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

  /** Where the cue stands by, any press turns it, but a mouse can still steer the camera from beside the table. */
  takes(point: ToolPoint): boolean {
    const { current } = this.editor.state;
    // In a game, a press that comes a little early must not swing the camera.
    const stands = this.cue.hold === 'standing' || (current.turn !== null && hasStandingCue(current));
    const turns = stands && (point.isOnTable || point.input !== 'mouse');
    return turns || ballAt(this.editor, point) !== null;
  }

  hover(point: ToolPoint | null): void {
    const { editor } = this;
    const ball = point && !barToShooting(editor.state.current) && ballAt(editor, point);
    editor.view.highlight('spheres', { hovered: ball ? ball.id : null });
  }

  begin(point: ToolPoint): Stroke | null {
    const { editor, cue } = this;
    if (barToShooting(editor.state.current)) return null;
    const ball = ballAt(editor, point);
    this.input = point.input;
    if (!ball) return cue.hold === 'standing' ? turnCue(editor, cue, point) : null;
    this.letGo();
    this.hover(null);
    this.pull = new Pull(point.client);
    cue.take(ball.id);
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
    const { id, stroke } = this.cue;
    if (stroke) this.shots++;
    this.stance.remember();
    const name = id === null ? '' : phraseOf(id, this.spheres.labels);
    return (await this.shoot()) && stroke ? `Shot ${name}: ${describeStroke(stroke)}` : undefined;
  }

  cancel(): void {
    this.letGo();
    if (this.cue.hold === 'standing' || this.cue.hold === 'shown') return;
    this.cue.lower();
    this.stance.update();
  }

  dismiss(): boolean {
    const wasAiming = this.cue.hold === 'taken';
    this.cancel();
    return wasAiming;
  }

  /** The picture is painted on a layer of its own. */
  draw(): void {}

  hint(state: EditorState): string | undefined {
    const { cue, pull, input, shots } = this;
    if (cue.hold === 'standing' && state.turn?.hint) return state.turn.hint;
    if (cue.hold === 'standing' && shots < HINTED_SHOTS) {
      return matchMedia('(pointer: coarse)').matches
        ? 'Drag anywhere to aim, set the power, and shoot'
        : 'Pull back from the cue ball, and let go; or click to aim, and press Shoot';
    }
    if (cue.hold !== 'taken')
      return shots > 0 || (state.turn && hasStandingCue(state)) ? '' : pullHint(state);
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
    folder.choice('Preview', PREVIEW_NAMES, {
      read: ({ instruments }) => instruments.preview,
      write: async (preview) => this.editor.setInstruments({ preview }),
    });
    folder.number(hits, {
      slider: [HITS_AHEAD.min, HITS_AHEAD.max],
      whole: true,
      read: ({ instruments }) => (instruments.preview === 'full' ? cue.hits : undefined),
      write: async (value) => {
        cue.hits = check(between(HITS_AHEAD.min, HITS_AHEAD.max), value, hits);
        cue.ask();
      },
    }).domElement.title = 'How far the line follows the sphere that is shot.';
  }

  private async shoot(): Promise<boolean> {
    const { cue } = this;
    this.letGo();
    clearTimeout(this.lingering);
    this.lingering = setTimeout(() => cue.id === null && cue.lower(), LINGER_MS);
    try {
      return await cue.release();
    } finally {
      this.stance.update();
    }
  }

  private paint(): void {
    const { cue, pull, spheres } = this;
    const { id, hold, stroke, forecast } = cue;
    const ball = freeBall(spheres, id);
    // A pocket or an undo may have taken the sphere since the picture last showed it.
    if (hold === 'taken' && !ball) this.cancel();
    if (!ball && !cue.forecast) {
      this.picture.clear();
      return;
    }
    const { labels } = spheres;
    const isKeyed = hold === 'taken' && !pull;
    const lines = hold === 'taken' && stroke ? [formatStroke(stroke)] : [];
    if (ball && isKeyed) lines[0] = `${sphereNameIn(labels, ball.id)}: ${lines[0]}`;
    if (ball && forecast && (isKeyed || forecast.refusal)) lines.push(describeForecast(forecast, labels));
    const tracks = forecast?.tracks ?? [];
    const { turn } = this.editor.state.current;
    const own =
      ball && turn?.hasOwnTargets ? [...labels].filter(([, label]) => turn.targets?.includes(label)) : [];
    const firstHit = tracks[0]?.contacts.find(({ other }) => labels.has(other ?? -1));
    const isAllowed = turn?.targets?.includes(labels.get(firstHit?.other ?? -1) ?? '');
    this.picture.show(this.layer, {
      tracks,
      foul: ball && isAllowed === false ? firstHit : undefined,
      ball,
      stroke: stroke && { angle: stroke.angle, power: powerAt(stroke.size, this.topSpeed) },
      side: cue.tip.side,
      marked: own.flatMap(([id]) => freeBall(spheres, id) ?? []),
      lines,
      steadiedAt: pull?.steadiedAt ?? null,
    });
  }

  /** Tells screen readers of an aim that the user has chosen, once its forecast is whole. */
  private announce(): void {
    const { id, hold, stroke, forecast, isForeseen, preview } = this.cue;
    const { labels } = this.spheres;
    const isChosen = hold === 'taken' ? !this.pull : hold === 'standing' && this.stance.isChosen;
    if (!isChosen || id === null || !stroke || !(isForeseen || preview === 'none')) return;
    const name = id === this.namedId ? '' : `${capitalize(phraseOf(id, labels))}: `;
    this.namedId = id;
    this.say(`${name}${describeStroke(stroke)} ${forecast ? describeForecast(forecast, labels) : ''}`.trim());
  }

  /** A finger has no Shift key, and aims finely by holding still. */
  private awaitRest(pull: Pull, at: Vector): void {
    if (this.restingAt && distance(at, this.restingAt) <= REST.pixels) return;
    this.restingAt = at;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.cue.stroke) pull.steady();
      this.paint();
    }, REST.ms);
  }

  private letGo(): void {
    clearTimeout(this.timer);
    this.pull = this.restingAt = this.namedId = null;
  }
}

function pullHint(state: EditorState): string | undefined {
  return shootableLabels(state)?.length === 1 ? 'Pull back from the ball, and let go' : undefined;
}
