import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { transformWithOxc } from 'vite';
import { expect, test } from 'vitest';

/** A layer may import itself and those before it. The entries, directly in src, come last. */
const LAYERS = ['scene', 'formats', 'presets', 'engine', 'simulation', 'view', 'ui', 'cli'];

/** The Math members whose results the language defines to the last bit. */
const EXACT_MATH = 'sqrt|abs|min|max|floor|ceil|round|sign|imul|clz32|PI';
const HOST_GLOBALS =
  'window|document|navigator|self|globalThis|process|performance|Date|crypto|setTimeout|setInterval|requestAnimationFrame|fetch';
const IMPURE = new RegExp(
  String.raw`\bMath\b(?!\.(?:${EXACT_MATH})\b)(?:\.\w+)?|\*\*|(?<![.#\w])(?:${HOST_GLOBALS})(?=[.(]\S)`,
  'g',
);

const root = new URL('../../src/', import.meta.url);
const sources = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => path.replaceAll('\\', '/'))
  .map((path) => ({ path, text: readFileSync(new URL(path, root), 'utf8') }));

function rank(path: string): number {
  return path.includes('/') ? LAYERS.indexOf(path.split('/')[0]) : LAYERS.length;
}

function importsOf(text: string): string[] {
  const pattern = /(?:\bfrom |^import |\bimport\(\s*|new URL\(\s*(?='\.))'([^'\n]+)'/gm;
  return [...text.matchAll(pattern)].map((match) => match[1]);
}

function wrongImports(path: string, text: string): string[] {
  return importsOf(text).filter((name) => {
    if (name.startsWith('.')) return rank(posix.join(posix.dirname(path), name)) > rank(path);
    if (/^(three|lil-gui|uplot)\b/.test(name)) return rank(path) < LAYERS.indexOf('view');
    return name.startsWith('node:') && rank(path) < LAYERS.indexOf('cli');
  });
}

async function impurities(text: string): Promise<string[]> {
  const { code } = await transformWithOxc(text, 'source.ts');
  const bare = code.replace(/\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"/g, '');
  return bare.match(IMPURE) ?? [];
}

test('every folder in src is a layer', () => {
  expect(sources.filter(({ path }) => rank(path) < 0).map(({ path }) => path)).toEqual([]);
});

test('imports point up the list of layers, and three.js stays out of the first five', () => {
  const wrong = sources.flatMap(({ path, text }) =>
    wrongImports(path, text).map((name) => `${path}: ${name}`),
  );
  expect(wrong).toEqual([]);
});

test('the engine and the presets use no DOM, clock, randomness or inexact arithmetic', async () => {
  const pure = sources.filter(({ path }) => /^(scene|presets|engine)\//.test(path));
  expect(pure.length).toBeGreaterThan(0);
  for (const { path, text } of pure) expect.soft(await impurities(text), path).toEqual([]);
});

test('the checks catch what they are for', async () => {
  const imports = `import { a } from '../view/a.ts';\nimport 'three';\nexport * from '../scene/b.ts';`;
  expect(wrongImports('engine/world.ts', imports)).toEqual(['../view/a.ts', 'three']);
  const code = '/** Math.sin */ export const a = Math.hypot(2 ** 3, Math.sqrt(Date.now()), Math.random());';
  expect(await impurities(code)).toEqual(['Math.hypot', '**', 'Date', 'Math.random']);
});
