import type { Projection } from '../scene/view.ts';
import type { SceneInfo, Status } from '../simulation/protocol.ts';
import type { Setup } from './setup.ts';

/** Everything that the parts of the interface share. */
export interface AppState {
  paused: boolean;
  /** Simulated seconds per real second. */
  speed: number;
  projection: Projection;
  selectedId: number | null;
  /** What the running scene was made from. */
  setup: Setup;
  scene: SceneInfo;
  /** Loads that have been asked for and not yet answered. */
  pendingLoads: number;
  /** Null until the first scene is in. */
  status: Status | null;
  /** Something that went wrong, for the user to read. */
  message: { text: string } | null;
  /** Whether the user has yet moved a sphere. */
  hasDragged: boolean;
}

export function initialState(): AppState {
  return {
    paused: false,
    speed: 1,
    projection: 'perspective',
    selectedId: null,
    setup: { preset: null, options: {}, adjustments: {} },
    scene: { view: {} },
    pendingLoads: 0,
    status: null,
    message: null,
    hasDragged: false,
  };
}
