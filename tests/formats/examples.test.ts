import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { presets, World } from '../../src/index.ts';
import { PRESET_INFO } from '../../src/presets/index.ts';
import { LIMITS } from '../../src/scene/limits.ts';
import { DEFAULT_INSTRUMENTS } from '../../src/scene/view.ts';
import { projectFile, refusal } from './helpers.ts';

const page = projectFile('docs/scenes.md').toString();
const blocks = (kind) =>
  [...page.matchAll(new RegExp(`^\`\`\`${kind}\\n([^\`]+)`, 'gm'))].map((match) => match[1]);

function after(seconds, source) {
  const world = new World(parseScene(source));
  world.step(seconds);
  return world;
}

test("the page's JSON runs: a mass of 1 at 2 m/s leaves a mass of 4 at 0.8 m/s", () => {
  expect(after(1.5, blocks('json')[0]).get(1).vx).toBeCloseTo(0.8, 12);
});

test("the page's ramp rolls its source's spheres into the pocket", () => {
  const world = after(20, blocks('json')[1]);
  const [source, pocket] = world.zones();
  expect(Math.abs(source.count - 2 * 20)).toBeLessThanOrEqual(1);
  // The ramp falls by 7 m in 15.7, which takes 2.7 s.
  expect(world.count).toBeLessThanOrEqual(7);
  expect(pocket.count).toBe(source.count - world.count);
});

test('the page lists every preset with its usual count', () => {
  for (const [name, { defaults }] of Object.entries(PRESET_INFO)) {
    const row = page.split('\n').find((line) => line.startsWith(`| \`${name}\` `));
    expect(row, name).toContain(defaults.count?.toLocaleString('en') ?? '|');
  }
});

test("the page's two CSV files give the same scene, and its bad one the message shown", () => {
  const [clean, saved] = blocks('csv').map((text) => parseScene(text));
  expect(clean.spheres).toHaveLength(2);
  expect(saved).toEqual(clean);
  expect(refusal(blocks('refused')[0])).toBe(blocks('message')[0].trim());
});

test("the page's particle text runs: the heavier sphere stops", () => {
  const world = after(11, blocks('particles')[0]);
  expect(world.get(0).vx).toBeCloseTo(-0.04, 12);
  expect(world.get(1).vx).toBeCloseTo(0, 12);
});

test("the page's link opens, and its gas fits in one", async () => {
  const { preset, options } = await decodeLink(blocks('link')[0].trim());
  expect(presets[preset](options).spheres).toHaveLength(500);
  expect(await encodeLink({ scene: presets.gas({ count: 1000 }) })).toMatch(/^scene=/);
});

test('the page names every instrument, and states the limits that hold', () => {
  for (const name of Object.keys(DEFAULT_INSTRUMENTS)) expect(page).toContain(`\`${name}\``);
  const rows = page.slice(page.indexOf('## Limits')).match(/^\|.*/gm).slice(2);
  const stated = rows.flatMap((row) => row.replaceAll(',', '').match(/\d+(?:e-?\d+)?/g)).map(Number);
  const { spheres, radius, mass, tableSize, speed, acceleration, coverage, nesting } = LIMITS;
  expect(stated).toEqual([
    ...[spheres, LIMITS.walls, LIMITS.zones, LIMITS.links, LIMITS.label, LIMITS.rate, LIMITS.energy],
    ...[2 * radius.max, 2 * tableSize.max, LIMITS.linkStrength],
    ...[radius, mass, tableSize].flatMap(({ min, max }) => [min, max]),
    ...[speed, LIMITS.spin, acceleration, 0, coverage * 100, nesting],
    ...[LIMITS.fileBytes / 1e6, LIMITS.rows, LIMITS.rowLength, LIMITS.titleRows],
    ...[LIMITS.linkLength, LIMITS.linkBytes / 1e6],
  ]);
});

test.each(readdirSync(new URL('../../assets/examples', import.meta.url)))('the example %s runs', (name) => {
  expect(after(15, projectFile(`assets/examples/${name}`)).measure().collisions).toBeGreaterThan(0);
});
