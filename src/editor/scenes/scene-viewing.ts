import { accessOf, mayUse, shows, withAccess } from '../../scene/access.ts';
import { withoutMisfits } from '../../scene/check-view.ts';
import {
  type CameraPose,
  changedInstruments,
  instrumentsOf,
  type Projection,
  type ScaleBasis,
  type SceneView,
  type Theme,
  USUAL_POSE,
  USUAL_THEME,
  type ViewChanges,
} from '../../scene/view.ts';
import type { Core } from '../state/core.ts';
import type { EditorState, RulerEnds } from '../state/state.ts';

/** From this ratio of radii on, spheres seen from the side seem to collide across a gap. */
const TOP_VIEW_RADIUS_RATIO = 5;
/** The camera's controls round its place a little on every frame. */
const SAME_POSE = 1e-7;

export interface Framing {
  reframe?: boolean;
  /** Where reframing puts the camera. Without it, the whole table is shown. */
  camera?: CameraPose;
}

/** The picture, as far as documents need it. */
export interface Screen {
  drawNow(framing?: Framing): void;
  /** Null while the camera frames the table by itself. */
  cameraPose(): CameraPose | null;
  setCameraPose(pose: CameraPose | null): void;
}

/** The keeper of the scales of arrows, trails and colours. */
export interface Scaler {
  rescale(basis?: ScaleBasis): void;
  scalesToKeep(): ScaleBasis | undefined;
}

/** What may have paused time, besides the reader and the scene. */
type Pauser = 'script' | 'reduced motion';

function isSamePose(a: CameraPose | null, b: CameraPose | null): boolean {
  if (!a || !b) return a === b;
  const keys = Object.keys(a) as (keyof CameraPose)[];
  return keys.every((key) => Math.abs(a[key] - b[key]) <= SAME_POSE * (1 + Math.abs(a[key])));
}

function endsOf(ruler: ViewChanges['ruler']): RulerEnds | null {
  return ruler ? (ruler.map(({ x, y, height = 0 }) => ({ x, y, height })) as RulerEnds) : null;
}

function differs(a: object | null, b: object | null): boolean {
  return JSON.stringify(a) !== JSON.stringify(b);
}

/** Carries a document's `view` to the screen, and what is on the screen back into a `view`. */
export class SceneViewing {
  /** What the host of an embedded table asks for, over the view of every scene. */
  overrides: SceneView = {};
  /** The theme of every scene that asks for none. */
  readersTheme: Theme = USUAL_THEME;
  /** Hears that the reader has chosen a theme. */
  onChooseTheme: ((theme: Theme) => void) | null = null;
  scaler: Scaler | null = null;
  /** True while a scene or a script changes the state, so that watchers do not take that for the reader's choice. */
  private isTaking = false;
  /** The pause and the tool that end with the present scene: those that it set itself, or that `makeWay` gave up. */
  private imposed: Pick<SceneView, 'paused' | 'tool'> = {};
  private pausedBy: Pauser | null = null;
  /** What a script has set since the scene came, but for the camera, pause, limits, scales, ruler and shootable labels. */
  private scripted: SceneView = {};
  /** The camera as views give it, and the pose on screen that it stands for. */
  private placed: { camera?: CameraPose; pose: CameraPose | null } = { pose: null };

  constructor(
    private readonly state: Core['state'],
    private readonly screen: Screen,
  ) {
    state.watch(['paused'], () => {
      delete this.imposed.paused;
      this.pausedBy = null;
    });
    state.watch(['tool'], () => delete this.imposed.tool);
    state.watch(['projection'], ({ scene: { ownView } }) => {
      // A camera that comes with no projection, such as a close-up of a CSV's spheres, suits both.
      if (!this.isTaking && ownView?.camera && !ownView.projection) this.place(ownView.camera);
    });
    state.watch(['theme'], ({ theme }) => {
      if (this.isTaking) return;
      this.readersTheme = theme;
      this.onChooseTheme?.(theme);
    });
  }

  /** A pause that lasts through a change of scene, even if the present one opened paused. */
  pause(by: Pauser = 'script'): void {
    delete this.imposed.paused;
    this.state.update({ paused: true });
    this.pausedBy ??= by;
  }

  /**
   * Call as the reader chooses a scene: the tool in hand and the pause go with the present one. Someone who prefers
   * reduced motion keeps the pause that they found.
   */
  makeWay({ keepsScriptsPause = false } = {}): void {
    const staysPaused =
      this.pausedBy === 'reduced motion' || (keepsScriptsPause && this.pausedBy === 'script');
    this.imposed = { paused: !staysPaused, tool: this.state.current.tool };
  }

  /** Applies the theme and limits of a scene that is still loading, so that no unwanted backdrop or control shows meanwhile. */
  anticipate(given: SceneView): void {
    const view = { ...withoutMisfits(given), ...this.overrides };
    this.impose({ access: accessOf(view), theme: view.theme ?? this.readersTheme });
  }

  /** Changes the fields that are named, until another scene comes. */
  change(changes: ViewChanges): void {
    const { current } = this.state;
    const { camera: before } = this;
    const {
      camera: moves,
      controls = current.access.controls,
      input = current.access.input,
      paused,
      scales,
      ruler,
      shootable,
      ...view
    } = changes;
    const camera = moves === undefined ? before : moves && { ...(before ?? USUAL_POSE), ...moves };
    const access = accessOf({ controls: controls ?? undefined, input });
    const wanted =
      view.tool ?? (shows(current.access, 'tools') && !shows(access, 'tools') ? 'hand' : current.tool);
    const instruments = instrumentsOf({ ...current.instruments, ...view });
    this.scripted = { ...this.scripted, ...view };
    this.impose({
      projection: view.projection ?? current.projection,
      speed: view.playbackSpeed ?? current.speed,
      theme: view.theme ?? current.theme,
      tool: mayUse(access, wanted) ? wanted : 'hand',
      ...(differs(instruments, current.instruments) && { instruments }),
      ...(differs(access, current.access) && { access }),
      ...(ruler !== undefined && { ruler: endsOf(ruler) }),
      ...(shootable !== undefined && { shootable }),
    });
    if (scales !== undefined) this.scaler?.rescale(scales ?? undefined);
    if (paused) this.pause();
    else if (paused === false) this.state.update({ paused });
    // Another projection, or other controls, may have moved a camera that was not named.
    if (moves === undefined && (!before || isSamePose(this.screen.cameraPose(), this.placed.pose))) return;
    this.screen.setCameraPose(camera ?? null);
    this.placed = { camera: camera ?? undefined, pose: this.screen.cameraPose() };
  }

  /** Shows the document that has just come as its view asks, and draws it. */
  take(given: SceneView = {}): void {
    const view = { ...withoutMisfits(given), ...this.overrides };
    const { imposed } = this;
    const { current } = this.state;
    const { projection = this.usualProjection, playbackSpeed: speed = 1, camera } = view;
    const access = accessOf(view);
    const staysPaused = current.paused && !imposed.paused;
    const paused = staysPaused || view.paused === true;
    const ownTool = imposed.tool || !shows(access, 'tools') ? 'hand' : current.tool;
    const wanted = view.tool ?? ownTool;
    const tool = mayUse(access, wanted) ? wanted : 'hand';
    // A view that was on screen holds the reader's theme of that time, which is no wish of the scene's.
    const asksForTheme = (this.overrides.theme ?? current.scene.ownView?.theme) !== undefined;
    const theme = (asksForTheme && view.theme) || this.readersTheme;
    this.scripted = {};
    this.impose({
      projection,
      speed,
      paused,
      theme,
      instruments: instrumentsOf(view),
      access,
      tool,
      ruler: endsOf(view.ruler),
      shootable: view.shootable ?? null,
    });
    const isOwnPause = !staysPaused && (current.scene.ownView?.paused ?? this.overrides.paused) === true;
    this.imposed = { paused: isOwnPause, tool: view.tool };
    this.scaler?.rescale();
    this.place(camera);
    this.holdScales(view.scales);
  }

  /** Draws a new run of the same document. The scales that the scene came with suit it until it is edited. */
  takeRun(): void {
    const { scene, status } = this.state.current;
    const own = status?.edited ? {} : withoutMisfits(scene.ownView ?? {});
    this.scaler?.rescale();
    this.screen.drawNow();
    this.holdScales(this.overrides.scales ?? own.scales);
  }

  /** Whether the screen shows anything but the view that the scene came with. Pause, scales and the reader's theme do not count. */
  get isChanged(): boolean {
    const { scene } = this.state.current;
    const { camera = null, ruler, shootable = null } = withoutMisfits(scene.ownView ?? {});
    return (
      Object.keys(this.changes()).length > 0 ||
      !isSamePose(this.camera ?? null, camera) ||
      differs(this.state.current.ruler, endsOf(ruler)) ||
      differs(this.state.current.shootable, shootable)
    );
  }

  /** The view that would open as the screen now is; undefined if neither the scene nor the user has set anything. */
  current({ withPause }: { withPause: boolean }): SceneView | undefined {
    const { scene, paused, projection, access, theme, ruler, shootable } = this.state.current;
    const { camera } = this;
    const view = withAccess({ ...scene.ownView, ...this.changes() }, access);
    delete view.camera;
    if (typeof view.paused === 'boolean') delete view.paused;
    // What an older scene kept under these names stays, unless the name is needed.
    const stale = withoutMisfits(view);
    for (const name of ['scales', 'ruler', 'shootable'] as const) if (name in stale) delete view[name];
    // Speeds that have run away give scales that would not open again.
    const { scales } = withoutMisfits({ scales: this.scaler?.scalesToKeep() });
    if (scales) view.scales = scales;
    if (ruler) view.ruler = structuredClone(ruler);
    if (shootable) view.shootable = [...shootable];
    // A pose means something else in the other projection.
    if (camera) Object.assign(view, { projection, camera });
    if (view.theme === undefined && theme !== USUAL_THEME) view.theme = theme;
    if (withPause && paused) view.paused = true;
    return scene.ownView || Object.keys(view).length > 0 ? view : undefined;
  }

  /** Makes a change that is not the reader's choice. */
  private impose(changes: Partial<EditorState>): void {
    this.isTaking = true;
    this.state.update(changes);
    this.isTaking = false;
  }

  /** What the spheres now on the table would open in, if their scene did not say. */
  private get usualProjection(): Projection {
    const { radiusRatio = 1 } = this.state.current.status?.census ?? {};
    return radiusRatio >= TOP_VIEW_RADIUS_RATIO ? 'top' : 'perspective';
  }

  /** The camera for a view. It keeps the very same numbers for as long as the camera stands still. */
  private get camera(): CameraPose | undefined {
    const pose = this.screen.cameraPose();
    if (!isSamePose(pose, this.placed.pose)) this.placed = { camera: pose ?? undefined, pose };
    return this.placed.camera;
  }

  /** Call once the run has been drawn: scales would follow any frames of the last run that were still to come. */
  private holdScales(scales: ScaleBasis | undefined): void {
    if (!scales) return;
    this.scaler?.rescale(scales);
    this.screen.drawNow();
  }

  private place(camera: CameraPose | undefined): void {
    this.screen.drawNow({ reframe: true, camera });
    this.placed = { camera, pose: this.screen.cameraPose() };
  }

  private changes(): SceneView {
    const { projection, speed, instruments, scene, theme } = this.state.current;
    const own = { ...scene.ownView, ...this.scripted };
    const changes: SceneView = { ...this.scripted, ...changedInstruments(instrumentsOf(own), instruments) };
    if (projection !== (own.projection ?? this.usualProjection)) changes.projection = projection;
    if (speed !== (own.playbackSpeed ?? 1)) changes.playbackSpeed = speed;
    if (theme !== (withoutMisfits(own).theme ?? theme)) changes.theme = theme;
    return changes;
  }
}
