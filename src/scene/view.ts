/** How a scene asks to be shown. The engine carries it along and never reads it. */
export interface SceneView {
  /** `top` is orthographic, so it shows contact truly. */
  projection?: 'perspective' | 'top';
  /** Simulated seconds per real second. */
  playbackSpeed?: number;
}
