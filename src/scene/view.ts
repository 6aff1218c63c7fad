import { CaromError, describeValue } from './error.ts';

export type Projection = 'perspective' | 'top';

/** How a scene asks to be shown. The engine carries it along and never reads it. */
export interface SceneView {
  /** `top` is orthographic, so it shows contact truly. */
  projection?: Projection;
  /** Simulated seconds per real second. */
  playbackSpeed?: number;
}

export const PLAYBACK_SPEED = { min: 0.001, max: 1000 } as const;

/** Throws if a field that the viewer reads is wrong. Other fields pass, and are left alone. */
export function checkView({ projection, playbackSpeed: speed }: SceneView): void {
  if (projection !== undefined && projection !== 'perspective' && projection !== 'top') {
    throw new CaromError(
      `view.projection must be one of "perspective", "top", got ${describeValue(projection)}`,
    );
  }
  const { min, max } = PLAYBACK_SPEED;
  if (speed !== undefined && !(typeof speed === 'number' && speed >= min && speed <= max)) {
    throw new CaromError(`view.playbackSpeed must be from ${min} to ${max}, got ${describeValue(speed)}`);
  }
}
