import type { KeptRun, RunPath } from '../../document/history/kept-run.ts';
import { RECORD_SIZE } from '../gpu/data-table.ts';
import { changeDetector } from '../gpu/lists.ts';
import { DRAW_ORDER, Quads, type Resources } from '../gpu/resources.ts';
import { ghostColor, hexOf, type Inks } from '../theme/palette.ts';
import { COVERAGE, STROKES } from './strokes.ts';

/** The sides of the outline that marks where a sphere ended. */
const RING_SIDES = 32;
const OPACITY = { path: 0.75, ring: 0.45 };

const VARYINGS = /* glsl */ `
  varying vec4 paint;
  // In CSS pixels: from one dash to the next, half a dash's length, and half its width.
  varying vec3 dashes;
`;

const VERTEX = /* glsl */ `
  ${STROKES}
  ${VARYINGS}
  // For each line: its two ends, then its height, colour and opacity.

  void main() {
    if (quadIndex() == 0) {
      paint = vec4(markColor, 0.35 + 0.2 * paleness);
      dashes = vec3(14.0, 4.0, 0.6);
      setStroke(vec3(-halfTable.x, 0.0, 0.0), vec3(halfTable.x, 0.0, 0.0));
    } else {
      vec4 ends = record(records, 2 * quadIndex() - 2);
      vec4 look = record(records, 2 * quadIndex() - 1);
      paint = vec4(unpackColor(look.y), look.z);
      dashes = vec3(10.0, 3.5, 0.75);
      setStroke(vec3(ends.xy, look.x), vec3(ends.zw, look.x));
    }
    placeStroke(vec2(0.0, 2.5));
  }
`;

const FRAGMENT = /* glsl */ `
  ${COVERAGE}
  ${VARYINGS}

  void main() {
    float dash = coverage(abs(mod(local.x + 0.5, dashes.x) - dashes.y) - dashes.y);
    float away = abs(local.y) - dashes.z;
    gl_FragColor = edged(paint.rgb, coverage(away), seeThrough ? 0.7 * coverage(away - 1.0) : 0.0);
    gl_FragColor.a *= paint.a * dash;
  }
`;

function ringOf({ radius, points }: RunPath): number[] {
  const [x, y] = points.slice(-2);
  return Array.from({ length: RING_SIDES + 1 }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / RING_SIDES;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  }).flat();
}

/** The paths of kept runs, dashed, at the height of their spheres' centres, after the guide line along y = 0. */
export class Ghosts extends Quads {
  private readonly linesChanged = changeDetector();
  private lineCount = 0;

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.guide, { depthTest: false, shaders: [VERTEX, FRAGMENT] });
  }

  update(runs: readonly KeptRun[], inks: Inks, hasGuideLine: boolean): void {
    if (this.linesChanged(runs, inks)) this.write(runs, inks);
    this.setCount(this.lineCount + Number(hasGuideLine), Number(!hasGuideLine));
  }

  private write(runs: readonly KeptRun[], inks: Inks): void {
    const numbers: number[] = [];
    const addLine = (points: number[], ...look: number[]): void => {
      for (let at = 0; at + 4 <= points.length; at += 2)
        numbers.push(...points.slice(at, at + 4), ...look, 0);
    };
    for (const { number, paths } of runs.filter(({ showsGhosts }) => showsGhosts)) {
      const color = hexOf(ghostColor(number, inks));
      for (const path of paths) {
        addLine(path.points, path.radius, color, OPACITY.path);
        addLine(ringOf(path), path.radius, color, OPACITY.ring);
      }
    }
    this.records.copy(Float32Array.from(numbers));
    this.lineCount = numbers.length / (2 * RECORD_SIZE);
  }
}
