import * as THREE from 'three';

// The studio that lights the table. What a mirror sees is a small image, in Lambert's equal-area map about
// the zenith, which a shader reads without trigonometry. Alpha is the share of the light that comes from the
// cloth, whose colour the shader supplies.

const { smoothstep } = THREE.MathUtils;
const KEY_DIRECTION = new THREE.Vector3(-0.52, 0.06, 0.85).normalize();
const UP = new THREE.Vector3(0, 0, 1);

/**
 * Sets the unit vector toward the key light. A tall canvas shows a wide table from its end, and there the
 * lamp moves round to the left: from behind the camera it would flatten the spheres and hide their shadows.
 */
export function aimKeyLight(direction: THREE.Vector3, camera: THREE.Camera, isTall: boolean): void {
  const rightward = camera.matrixWorld.elements[1];
  direction.copy(KEY_DIRECTION).applyAxisAngle(UP, isTall ? (Math.PI / 2) * Math.min(rightward, 0) : 0);
}

const REFLECTION_SIZE = 192;
const GATHERED_SIZE = 40;
const CLOTH = new THREE.Vector4(0, 0, 0, 1);
const WALL_GLOW = new THREE.Vector4(0.075, 0.075, 0.095, 0);
const CEILING_GLOW = new THREE.Vector4(0.46, 0.46, 0.5, 0);

/** `size` is the tangents of the half angles, across and along. */
const SOFTBOXES = [
  { from: [0.85, 0.3, 0.5], size: [0.6, 0.17], color: [1.6, 1.9, 2.3] },
  { from: [0.15, -0.95, 0.3], size: [0.7, 0.2], color: [0.42, 0.41, 0.42] },
  { from: [-0.45, 0.85, 0.4], size: [0.55, 0.12], color: [1.3, 1.15, 1] },
].map(({ from, size, color }) => {
  const toward = new THREE.Vector3(...from).normalize();
  const across = UP.clone().cross(toward).normalize();
  return {
    toward,
    across,
    along: toward.clone().cross(across),
    size,
    glow: new THREE.Vector4(...color).setW(0),
  };
});

function radiance(direction: THREE.Vector3, light: THREE.Vector4): void {
  light.lerpVectors(WALL_GLOW, CEILING_GLOW, smoothstep(direction.z, -0.1, 0.9));
  light.lerp(CLOTH, smoothstep(-direction.z, -0.02, 0.14));
  for (const box of SOFTBOXES) {
    const facing = direction.dot(box.toward);
    if (facing < 0.5) continue;
    const across = Math.abs(direction.dot(box.across)) / facing / box.size[0];
    const along = Math.abs(direction.dot(box.along)) / facing / box.size[1];
    const inside = (1 - smoothstep(across, 0.6, 1.15)) * (1 - smoothstep(along, 0.6, 1.3));
    light.addScaledVector(box.glow, inside);
  }
}

/** Visits the map's texels in order. Those in its corners stand for no direction, and repeat the nadir. */
function forEachTexel(
  size: number,
  visit: (direction: THREE.Vector3, texel: number, onMap: boolean) => void,
): void {
  const direction = new THREE.Vector3();
  for (let texel = 0; texel < size * size; texel++) {
    const u = (2 * (texel % size) + 1) / size - 1;
    const v = (2 * Math.floor(texel / size) + 1) / size - 1;
    const square = Math.min(u * u + v * v, 1);
    const scale = 2 * Math.sqrt(1 - square);
    visit(direction.set(u * scale, v * scale, 1 - 2 * square), texel, square < 1);
  }
}

export function createReflectionMap(): THREE.DataTexture {
  const size = REFLECTION_SIZE;
  const texels = new Uint16Array(size * size * 4);
  const light = new THREE.Vector4();
  forEachTexel(size, (direction, texel) => {
    radiance(direction, light);
    for (let channel = 0; channel < 4; channel++) {
      texels[texel * 4 + channel] = THREE.DataUtils.toHalfFloat(light.getComponent(channel));
    }
  });
  const texture = new THREE.DataTexture(texels, size, size, THREE.RGBAFormat, THREE.HalfFloatType);
  texture.minFilter = texture.magFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** What a matte surface gathers, to first order: a constant, and a slope along each axis of its normal. */
export function irradianceTerms(): THREE.Vector4[] {
  const terms = Array.from({ length: 4 }, () => new THREE.Vector4(0, 0, 0, 0));
  const light = new THREE.Vector4();
  let samples = 0;
  forEachTexel(GATHERED_SIZE, ({ x, y, z }, _texel, onMap) => {
    if (!onMap) return;
    samples++;
    radiance(new THREE.Vector3(x, y, z), light);
    for (const [at, weight] of [1, 2 * x, 2 * y, 2 * z].entries()) terms[at].addScaledVector(light, weight);
  });
  return terms.map((term) => term.divideScalar(samples));
}
