import { type CameraPose, changedInstruments, instrumentsOf, type SceneView } from '../scene/view.ts';
import type { App } from './app.ts';

/** From this ratio of radii on, spheres seen from the side seem to collide across a gap. */
const TOP_VIEW_RADIUS_RATIO = 5;
/** The camera's controls round its place a little on every frame. */
const SAME_POSE = 1e-7;

function isSamePose(a: CameraPose | null, b: CameraPose | null): boolean {
  if (!a || !b) return a === b;
  const keys = Object.keys(a) as (keyof CameraPose)[];
  return keys.every((key) => Math.abs(a[key] - b[key]) <= SAME_POSE * (1 + Math.abs(a[key])));
}

/** Carries a scene's `view` to the screen, and what the user then changes back into a `view`. */
export class SceneViewing {
  private opened: SceneView = { projection: 'perspective', playbackSpeed: 1 };
  private openedPose: CameraPose | null = null;

  constructor(private readonly app: App) {}

  /** Shows the scene that has just come as its view asks, and draws it. */
  take(view: SceneView): void {
    const { state, loop } = this.app;
    const unequal = (state.current.status?.census.radiusRatio ?? 1) >= TOP_VIEW_RADIUS_RATIO;
    const { projection = unequal ? 'top' : 'perspective', playbackSpeed = 1, camera } = view;
    this.opened = { projection, playbackSpeed };
    state.update({ projection, speed: playbackSpeed, instruments: instrumentsOf(view) });
    loop.drawNow({ reframe: true, camera });
    this.openedPose = this.app.view.cameraPose();
  }

  get isChanged(): boolean {
    return Object.keys(this.changes()).length > 0;
  }

  /** The scene's own view with the user's changes; undefined if neither says anything. */
  current(): SceneView | undefined {
    const view = { ...this.app.state.current.scene.view, ...this.changes() };
    if (!view.camera) delete view.camera;
    return Object.keys(view).length > 0 ? view : undefined;
  }

  private changes(): SceneView {
    const { projection, speed, instruments, scene } = this.app.state.current;
    const changes: SceneView = changedInstruments(instrumentsOf(scene.view), instruments);
    if (projection !== this.opened.projection) changes.projection = projection;
    if (speed !== this.opened.playbackSpeed) changes.playbackSpeed = speed;
    const pose = this.app.view.cameraPose();
    // A pose means something else in the other projection.
    return isSamePose(pose, this.openedPose)
      ? changes
      : { ...changes, projection, camera: pose ?? undefined };
  }
}
