import * as THREE from 'three';
import { type DataTable, ROW_LENGTH, rowsFor } from '../gpu/data-table.ts';
import { FULL_SCREEN_VERTEX } from '../gpu/glsl.ts';
import { indexIn, originsOf } from '../gpu/lists.ts';
import { type Drawable, type Resources, setDefines, setUniforms } from '../gpu/resources.ts';
import type { DrawPass } from '../kind/kind-view.ts';
import {
  BODY_IN_FINISH,
  LOOK_FINISH,
  PEG_FINISH,
  RING,
  SPHERE_DATA,
  type SphereData,
} from './sphere-data.ts';

/**
 * Reads a Rolling in a shader. A pose is a position, then a quaternion in four 16-bit numbers: every
 * WebGL 2 device can draw into an integer texture, but not into a float one.
 */
export const POSES = /* glsl */ `
  uniform highp usampler2D poses;

  vec2 posePosition(int index) { return uintBitsToFloat(texelFetch(poses, cell(index), 0).xy); }

  vec4 poseTurn(int index) {
    uvec4 pose = texelFetch(poses, cell(index), 0);
    return vec4(unpackSnorm2x16(pose.z), unpackSnorm2x16(pose.w));
  }
`;

/** Radians from one picture to the next. A sphere that turned further would seem to stand still, or to turn backward. */
const LARGEST_TURN = 0.7;

const ROLL_FRAGMENT = /* glsl */ `
  ${SPHERE_DATA}
  ${POSES}
  ${BODY_IN_FINISH}
  uniform int count;
  // Simulated seconds since the old poses; negative in a rewind.
  uniform float seconds;
  // The poses of falling spheres follow those of the spheres on the table.
  uniform int falling;
  // Set when spheres have come or gone: 'records' then has each one's index in the old poses, or -1.
  uniform bool renumbered;
  uniform bool jumped;
  // Set when the spheres jumped to the start of a run, or back in time.
  uniform bool restarted;
  out highp uvec4 pose;

  vec4 compose(vec4 second, vec4 first) {
    return vec4(
      second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
      second.w * first.w - dot(second.xyz, first.xyz));
  }

  // About a vector, by as many radians as it is long.
  vec4 rotation(vec3 axis) {
    float angle = length(axis);
    if (angle < 1e-6) return vec4(0.0, 0.0, 0.0, 1.0);
    return vec4(axis * sin(0.5 * angle) / angle, cos(0.5 * angle));
  }

  // Without slipping: one radian for each radius travelled.
  vec4 roll(vec2 travel) { return rotation(vec3(-travel.y, travel.x, 0.0)); }

  vec4 trueTurn(int index) {
    vec3 angles = sphereSpin(index) * seconds;
    return rotation(angles * min(1.0, ${LARGEST_TURN} / max(length(angles), 1e-6)));
  }

  // The same heading, with a spot in plain view or a ring lying flat, so that turning about the vertical is seen.
  vec4 levelled(vec4 turn, int body) {
    vec4 heading = normalize(vec4(0.0, 0.0, turn.z, turn.w + 1e-6));
    return body == ${RING} ? heading : compose(heading, rotation(vec3(0.56, 0.14, 0.0)));
  }

  // About the vertical, as the line to a stuck neighbour has turned.
  vec4 swing(vec2 from, vec2 to) {
    vec2 halfway = vec2(from.x * to.y - from.y * to.x, dot(from, to) + length(from) * length(to));
    return halfway.y > 0.0 ? vec4(0.0, 0.0, halfway / halfway.y) : vec4(0.0, 0.0, 0.0, 1.0);
  }

  // With its marking on top, and upright as the camera sees it.
  vec4 faceUp() {
    vec2 right = vec2(viewMatrix[0].x, viewMatrix[1].x);
    float angle = atan(right.y, right.x);
    return vec4(0.0, 0.0, sin(0.5 * angle), cos(0.5 * angle));
  }

  int originOf(int index) { return renumbered ? int(record(records, index).x) : index; }

  void main() {
    vec2 pixel = gl_FragCoord.xy;
    int index = int(pixel.y) * ${ROW_LENGTH} + int(pixel.x);
    if (index >= count + falling) discard;
    int last = max(count - 1, 0);
    vec4 traits = record(sphereTraits, min(index, last));
    vec2 position = spherePosition(min(index, last));
    int origin = originOf(index);
    int partner = int(traits.w);

    vec4 turn;
    bool isMarked = index < count && int(traits.z) >= ${LOOK_FINISH};
    if (isMarked && (origin < 0 || restarted && position != posePosition(origin))) {
      turn = faceUp();
    } else if (origin < 0) {
      vec2 seed = pixel * 7.3;
      turn = vec4(scatter(seed), scatter(seed + 31.0), scatter(seed + 59.0), scatter(seed + 83.0)) - 0.499;
    } else {
      turn = poseTurn(origin);
      vec2 was = posePosition(origin);
      #ifdef SPUN
        if (index < count) turn = compose(trueTurn(index), turn);
      #else
        if (!jumped && index < count && int(traits.z) != ${PEG_FINISH}) {
          vec4 change = partner < 0 || originOf(partner) < 0
            ? roll((position - was) / traits.x)
            : swing(posePosition(originOf(partner)) - was, spherePosition(partner) - position);
          turn = compose(change, turn);
        }
      #endif
    }
    #ifdef SPUN
      if ((origin < 0 || levelSpin == 0.0) && index < count && !isMarked) turn = levelled(turn, bodyIn(traits.z));
    #endif
    turn = normalize(turn);
    pose = uvec4(floatBitsToUint(position), packSnorm2x16(turn.xy), packSnorm2x16(turn.zw));
  }
`;

function createPoseTarget(): THREE.WebGLRenderTarget {
  return new THREE.WebGLRenderTarget(ROW_LENGTH, 1, {
    format: THREE.RGBAIntegerFormat,
    type: THREE.UnsignedIntType,
    minFilter: THREE.NearestFilter,
    magFilter: THREE.NearestFilter,
    depthBuffer: false,
  });
}

/** Which way up each sphere is. It is only drawn, so it lives on the GPU, where one pass turns them all. */
export class Rolling {
  private readonly poses: { value: THREE.Texture };
  private current: THREE.WebGLRenderTarget;
  private spare: THREE.WebGLRenderTarget;
  private readonly origins: DataTable;
  private readonly pass: Drawable;
  private jumped = false;
  private restarted = false;
  /** The simulated seconds of the poses in `current`. */
  private time = 0;
  /** The spheres that `current` holds. */
  private ids: Int32Array = new Int32Array(0);
  private fallingIds: readonly number[] = [];

  constructor(
    resources: Resources,
    private readonly data: SphereData,
  ) {
    this.current = resources.own(createPoseTarget());
    this.spare = resources.own(createPoseTarget());
    this.origins = resources.table();
    this.poses = { value: this.current.texture };
    resources.share({ poses: this.poses });
    const uniforms = { records: this.origins.uniform };
    const options = { uniforms, glslVersion: THREE.GLSL3, blending: THREE.NoBlending, depthTest: false };
    this.pass = resources.triangles({ ...options, shaders: [FULL_SCREEN_VERTEX, ROLL_FRAGMENT] }, 0, 3);
  }

  /** Whether the list of spheres has changed since they were last turned. */
  get outdated(): boolean {
    return this.data.ids !== this.ids;
  }

  /** The spheres were put where they now are, and did not roll there. A restart turns a look's marked spheres face up. */
  skipTravel(isRestart: boolean): void {
    this.jumped = true;
    this.restarted ||= isRestart;
  }

  /** Forgets the poses, as a lost context does. */
  reset(): void {
    this.ids = new Int32Array(0);
    this.fallingIds = [];
  }

  /** Turns each sphere by its spin or, in a scene without any, by how far it has gone. Falling spheres keep their poses. */
  advance({ renderer, camera }: DrawPass, fallingIds: readonly number[]): void {
    const { count, time, isSpun } = this.data;
    const { jumped, restarted } = this;
    const falling = fallingIds.length;
    const renumbered = (this.outdated || falling > 0) && this.traceOrigins(fallingIds);
    setUniforms(this.pass.material, {
      count,
      falling,
      renumbered,
      jumped,
      restarted,
      seconds: time - this.time,
    });
    setDefines(this.pass.material, { SPUN: isSpun });
    this.time = time;
    this.ids = this.data.ids;
    this.fallingIds = fallingIds;
    renderer.initRenderTarget(this.current);
    const rows = rowsFor(count + falling);
    // A row to spare is kept, so that a stream of spheres does not have it made anew again and again.
    if (rows > this.spare.height || rows < this.spare.height - 1) this.spare.setSize(ROW_LENGTH, rows);
    renderer.setRenderTarget(this.spare);
    renderer.render(this.pass, camera);
    [this.current, this.spare] = [this.spare, this.current];
    this.poses.value = this.current.texture;
    this.jumped = this.restarted = false;
  }

  /** Says whether any sphere is new or has a new index. */
  private traceOrigins(fallingIds: readonly number[]): boolean {
    const origins = originsOf(this.data.ids, this.ids);
    this.origins.reserve(origins.length + fallingIds.length);
    let renumbered = fallingIds.length > 0;
    for (let index = 0; index < origins.length; index++) {
      this.origins.setField(index, 0, origins[index]);
      renumbered ||= origins[index] !== index;
    }
    fallingIds.forEach((id, at) => {
      const fell = this.fallingIds.indexOf(id);
      const origin = fell < 0 ? indexIn(this.ids, id) : this.ids.length + fell;
      this.origins.setField(origins.length + at, 0, origin);
    });
    return renumbered;
  }
}
