import { Vector3 } from 'three';
import { CameraRig } from '../../src/view/camera/camera-rig.ts';

export const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

/** A camera that frames the table. `ball` is the one sphere that it can follow, which has id 7 until it `isGone`. */
export function framed(projection, [width, height], insets, settings, givenRadius?) {
  const radius = givenRadius ?? Math.min(settings.table.width, settings.table.height) / 24;
  const ball = { x: 0, y: 0, vx: 0, vy: 0, moving: false, isGone: false };
  const rig = new CameraRig(null, () => ({
    indexOf: (id) => (id === 7 && !ball.isGone ? 0 : -1),
    at: (index) => (index < 0 ? null : { ...ball, radius: Math.fround(radius) }),
    moving: ball.moving,
  }));
  rig.setProjection(projection);
  rig.setSize(width, height);
  rig.setInsets(insets);
  rig.setSubject(settings, radius, radius);
  rig.show(null);
  const onScreen = (x, y, z = 0) => {
    const point = new Vector3(x, y, z).project(rig.camera);
    return { x: ((1 + point.x) * width) / 2, y: ((1 - point.y) * height) / 2, depth: point.z };
  };
  return { rig, onScreen, ball };
}
