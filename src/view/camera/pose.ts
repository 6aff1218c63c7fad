import { MathUtils, Vector3 } from 'three';
import type { Vector } from '../../scene/types.ts';
import type { CameraPose } from '../../scene/view.ts';

/** A step of the camera. The top view neither orbits nor tilts. */
export interface CameraMove {
  /** Degrees anticlockwise round the point that it looks at. */
  orbit?: number;
  /** Degrees down toward the horizon. */
  tilt?: number;
  /** About how many CSS pixels it moves to the right, and down the screen. */
  panX?: number;
  panY?: number;
  /** A factor: above 1 is closer. */
  zoom?: number;
}

type Angles = Pick<CameraPose, 'orbit' | 'tilt'>;

/** Degrees. From exactly above, the orbit would be lost. */
const LEAST_TILT = 0.01;

/** The unit vector from the point looked at toward the camera. */
export function backOf({ orbit, tilt }: Angles): Vector3 {
  const round = MathUtils.degToRad(orbit);
  const down = MathUtils.degToRad(MathUtils.clamp(tilt, LEAST_TILT, 90));
  return new Vector3(Math.sin(down) * Math.sin(round), -Math.sin(down) * Math.cos(round), Math.cos(down));
}

export function anglesOf({ x, y, z }: Vector3): Angles {
  return {
    orbit: MathUtils.radToDeg(Math.atan2(x, -y)),
    tilt: MathUtils.radToDeg(Math.atan2(Math.hypot(x, y), z)),
  };
}

/** The unit vector on the table along a direction on screen (y down); zero for none. */
export function directionOnTable({ orbit, tilt }: Angles, screenDx: number, screenDy: number): Vector {
  // Distances away from the camera are foreshortened.
  const away = -screenDy / Math.cos(MathUtils.degToRad(tilt));
  const length = Math.hypot(screenDx, away) || 1;
  const [cos, sin] = [Math.cos(MathUtils.degToRad(orbit)), Math.sin(MathUtils.degToRad(orbit))];
  return { x: (screenDx * cos - away * sin) / length + 0, y: (screenDx * sin + away * cos) / length + 0 };
}

export function movedPose(pose: CameraPose, move: CameraMove, metresPerPixel: number): CameraPose {
  const { orbit = 0, tilt = 0, panX = 0, panY = 0, zoom = 1 } = move;
  const direction = directionOnTable(pose, panX, panY);
  const distance = Math.hypot(panX, panY) * metresPerPixel;
  return {
    x: pose.x + direction.x * distance,
    y: pose.y + direction.y * distance,
    orbit: pose.orbit + orbit,
    tilt: pose.tilt + tilt,
    zoom: pose.zoom * zoom,
  };
}
