import { Ray, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { ZERO } from '../../src/scene/vector.ts';
import { slackFor } from '../../src/view/kind/sightline.ts';
import { LinkData } from '../../src/view/links/link-data.ts';
import { pickLink } from '../../src/view/links/link-picking.ts';
import { pathOf, shapeOf } from '../../src/view/links/link-shape.ts';
import { TensionScale } from '../../src/view/links/tension-scale.ts';
import { SphereData } from '../../src/view/spheres/sphere-data.ts';
import { frameOf, movedBy } from './frames.ts';

const DOWN = { x: 0, y: -1 };

function showing(first) {
  const spheres = new SphereData();
  const links = new LinkData(spheres);
  const show = (frame) => {
    spheres.accept(frame);
    links.accept(frame);
  };
  show(first);
  return { spheres, links, show };
}

/** Picks from straight above, with pixels of this many metres. */
function picker(frame, { pixel = 0.01, downhill = ZERO } = {}) {
  const { spheres, links } = showing(frame);
  const setting = { table: frame.settings.table, downhill, leastGauge: 10 };
  return (x, y, pointerType = 'mouse') => {
    const ray = new Ray(new Vector3(x, y, 900 * pixel), new Vector3(0, 0, -1));
    const cone = { atOrigin: pixel, perMetre: 0 };
    return pickLink(links, spheres, setting, { ray, cone, slack: slackFor(pointerType) });
  };
}

describe('picking', () => {
  const PAIR = [
    { x: -3, y: 0 },
    { x: 3, y: 0 },
  ];
  const ROD = { id: 7, kind: 'rod', a: 0, b: 1, length: 6 };

  test.each([1, 2e-6, 2e6])('a rod is picked from further by touch, at scale %d', (scale) => {
    const spheres = PAIR.map(({ x }) => ({ x: x * scale, y: 0, radius: 0.5 * scale }));
    const pick = picker(frameOf(spheres, { links: [{ ...ROD, length: 6 * scale }] }), { pixel: scale / 100 });
    const picks = ['mouse', 'touch'].map((input) => [0.04, 0.15, 0.3].map((y) => pick(0, y * scale, input)));
    expect(picks).toEqual([
      [7, null, null],
      [7, 7, null],
    ]);
  });

  test('a sphere wins over its own link, and over one that runs through it', () => {
    const pick = picker(frameOf([...PAIR, { x: 0, y: 0, radius: 1 }], { links: [ROD] }));
    expect([pick(-2.8, 0, 'touch'), pick(0.5, 0), pick(1.5, 0)]).toEqual([null, null, 7]);
  });

  test('a rod between spheres that touch shows over them', () => {
    const spheres = [-0.5, 0.5].map((x) => ({ x, y: 0 }));
    expect(picker(frameOf(spheres, { links: [{ ...ROD, length: 1 }] }))(0.1, 0)).toBe(7);
  });

  test('a pin is picked on top of its sphere, and leaves the rest of the sphere to a finger', () => {
    const pick = picker(frameOf(PAIR, { links: [ROD, { id: 8, kind: 'rod', a: 1, x: 3, y: 0, length: 0 }] }));
    expect([pick(3, 0), pick(3.1, 0, 'touch'), pick(3, 0.25, 'touch')]).toEqual([8, 8, null]);
  });

  test('a post is picked as its link', () => {
    const pick = picker(frameOf(PAIR, { links: [{ kind: 'string', a: 0, x: -3, y: 4, length: 4 }] }));
    expect([pick(-3, 4.1), pick(-3, 4.4)]).toEqual([0, null]);
  });

  test('a slack string is picked where it hangs', () => {
    const pick = picker(frameOf(PAIR, { links: [{ ...ROD, kind: 'string', length: 7 }] }), {
      downhill: DOWN,
    });
    // A parabola with 1 m to spare on a span of 5 m sags about √(3 · 5 · 1 / 8) m.
    expect([pick(0, 0, 'touch'), pick(0, -1.37, 'touch')]).toEqual([null, 7]);
  });
});

test.each([
  ['hangs', DOWN],
  ['hangs along its own line', { x: 1, y: 0 }],
  ['lies on a level cloth', ZERO],
])('a slack string that %s keeps its length', (_how, downhill) => {
  const [first, second] = [-3, 3].map((x) => ({ x, y: 0, radius: 0.1 }));
  for (const length of [6, 6.3, 9, 20]) {
    const shape = shapeOf({ kind: 'string', a: 0, b: 1, length }, first, second, downhill);
    const path = pathOf(shape, downhill, { width: 40, height: 40 });
    const shown = path.slice(1).reduce((sum, point, at) => sum + point.distanceTo(path[at]), 0);
    expect((shown + 0.2) / length).toBeCloseTo(1, 1);
  }
});

describe('the tables that shaders read', () => {
  const spheresWith = (...ids) => ids.map((id) => ({ id, x: id, y: 0 }));

  test('are left alone while spheres move or later ones stream, and follow when earlier ones go', () => {
    const first = frameOf(spheresWith(1, 4, 6), { links: [{ kind: 'rod', a: 6, b: 4, length: 2 }] });
    const { links, show } = showing(first);
    const writes = [links.records, links.pieces].map((table) => vi.spyOn(table, 'setField'));
    show(movedBy(first, 1, 0));
    show({ ...frameOf(spheresWith(1, 4, 6, 9)), links: first.links });
    for (const write of writes) expect(write).not.toHaveBeenCalled();
    expect([links.sphereAt(0, 0), links.sphereAt(0, 1)]).toEqual([2, 1]);
    show({ ...frameOf(spheresWith(4, 6, 9)), links: first.links });
    expect([links.sphereAt(0, 0), links.sphereAt(0, 1)]).toEqual([1, 0]);
  });

  test('have fewer quads for each link as links get many', () => {
    const quadsEach = (count) => {
      const links = Array(count).fill({ kind: 'string', a: 0, b: 1, length: 1 });
      const { counts } = showing(frameOf(spheresWith(0, 1), { links })).links;
      return Object.values(counts).reduce((sum, quads) => sum + quads) / count;
    };
    expect(quadsEach(5)).toBeGreaterThan(30);
    expect(quadsEach(25_000)).toBeLessThanOrEqual(2);
  });
});

describe('the scale of tension', () => {
  /** The scale at each frame of a run with one link. */
  function topsOf(seconds, tensionAt) {
    const scale = new TensionScale();
    return Array.from({ length: 60 * seconds }, (_, frame) => {
      scale.follow(Float32Array.of(tensionAt(frame / 60)), frame / 60);
      return scale.top;
    });
  }

  test('holds after the first swing of a pendulum', () => {
    const tops = topsOf(30, (time) => 29.43 * Math.sin((Math.PI * time) / 1.67) ** 2);
    expect([...new Set(tops.slice(100))]).toEqual([expect.toBeOneOf([20, 50])]);
  });

  test('takes no notice of a jerk, or of going slack', () => {
    expect(new Set(topsOf(20, (time) => (time === 1 ? 5000 : time < 2 ? 10 : 0)))).toEqual(new Set([10]));
  });

  test('follows a load that lasts, down as well as up, and a push as a pull', () => {
    const tops = topsOf(20, (time) => (time < 1 ? 1 : time < 2 ? -700 : 0.02));
    expect([tops[30], tops[90], tops.at(-1)]).toEqual([1, 1000, 0.02]);
  });
});
