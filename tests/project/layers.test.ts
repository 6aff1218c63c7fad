import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { transformWithOxc } from 'vite';
import { expect, test } from 'vitest';

/** A layer may import itself and those before it. The entries, directly in src, come last. */
const LAYERS = [
  'scene',
  'formats',
  'presets',
  'engine',
  'document',
  'runtime',
  'view',
  'editor',
  'features',
  'app',
  'cli',
];

/** The same inside the engine. Each line is a folder, or files that are directly in it. */
const ENGINE_LAYERS = [
  ['tuning.ts', 'types.ts', 'arguments.ts', 'listeners.ts'],
  ['store'],
  ['shapes'],
  ['search'],
  ['clusters'],
  ['solver'],
  ['forces'],
  ['links'],
  ['impacts'],
  ['contacts'],
  ['bed'],
  ['state.ts'],
  ['upkeep'],
  ['step.ts'],
  ['readings'],
  ['edits'],
  ['stepper.ts', 'world.ts', 'readout.ts'],
];
/** All that the layers after the engine may import of it. */
const ENGINE_DOORS = ['engine/world.ts', 'engine/readout.ts', 'engine/types.ts'];

/** The Math members whose results the language defines to the last bit. */
const EXACT_MATH = 'sqrt|abs|min|max|floor|ceil|round|fround|sign|imul|clz32|PI';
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

function localImports(path: string, text: string): string[] {
  const names = importsOf(text).filter((name) => name.startsWith('.'));
  return names.map((name) => posix.join(posix.dirname(path), name));
}

function engineRank(path: string): number {
  return ENGINE_LAYERS.findIndex((names) => names.includes(path.split('/')[1]));
}

function wrongEngineImports(path: string, text: string): string[] {
  return localImports(path, text).filter((target) => {
    if (!target.startsWith('engine/')) return false;
    return path.startsWith('engine/')
      ? engineRank(target) > engineRank(path)
      : !ENGINE_DOORS.includes(target);
  });
}

type Source = { path: string; text: string };

function fileImports(files: Source[]): Map<string, string[]> {
  return new Map(files.map(({ path, text }) => [path, localImports(path, text)]));
}

/** What each folder imports of the folders beside it. The files directly in their parent count as one more folder. */
function folderImports(files: Source[]): Map<string, string[]> {
  const imports = new Map<string, string[]>();
  for (const [path, targets] of fileImports(files)) {
    for (const target of targets) {
      const [from, to] = [path, target].map((file) => [...file.split('/').slice(0, -1), '*']);
      const depth = from.findIndex((name, at) => name !== to[at]) + 1;
      const [importer, imported] = [from, to].map((names) => names.slice(0, depth).join('/'));
      if (depth > 0) imports.set(importer, [...new Set(imports.get(importer)).add(imported)]);
    }
  }
  return imports;
}

function importsBetweenFeatures(files: Source[]): string[] {
  const isFeature = (folder: string) => /^features\/[^/*]+$/.test(folder);
  return [...folderImports(files)].flatMap(([from, targets]) =>
    isFeature(from) ? targets.filter(isFeature).map((to) => `${from} → ${to}`) : [],
  );
}

/** One ring of imports, types included, for each that leads back to a file or folder on the way there. */
function cyclesIn(importsByPath: Map<string, string[]>): string[] {
  const done = new Set<string>();
  const visit = (path: string, trail: string[]): string[] => {
    if (trail.includes(path)) return [[...trail.slice(trail.indexOf(path)), path].join(' → ')];
    if (done.has(path)) return [];
    done.add(path);
    return (importsByPath.get(path) ?? []).flatMap((next) => visit(next, [...trail, path]));
  };
  return [...importsByPath.keys()].flatMap((path) => visit(path, []));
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

test('the folders of the engine are layers too, and the rest comes in by its doors', () => {
  const inEngine = sources.filter(({ path }) => path.startsWith('engine/'));
  expect(inEngine.filter(({ path }) => engineRank(path) < 0).map(({ path }) => path)).toEqual([]);
  const wrong = sources.flatMap(({ path, text }) =>
    wrongEngineImports(path, text).map((name) => `${path}: ${name}`),
  );
  expect(wrong).toEqual([]);
});

test('no imports run in a circle', () => {
  expect(cyclesIn(fileImports(sources))).toEqual([]);
});

test('no two folders import each other, even by way of others', () => {
  // The engine's own list of layers is finer, and orders the files at its root too.
  expect(cyclesIn(folderImports(sources.filter(({ path }) => !path.startsWith('engine/'))))).toEqual([]);
});

test('no feature imports another', () => {
  expect(importsBetweenFeatures(sources)).toEqual([]);
});

test('the engine and the presets use no DOM, clock, randomness or inexact arithmetic', async () => {
  const pure = sources.filter(({ path }) => /^(scene|presets|engine)\//.test(path));
  expect(pure.length).toBeGreaterThan(0);
  for (const { path, text } of pure) expect.soft(await impurities(text), path).toEqual([]);
});

test('the checks catch what they are for', async () => {
  const imports = `import { a } from '../view/a.ts';\nimport 'three';\nexport * from '../scene/b.ts';`;
  expect(wrongImports('engine/world.ts', imports)).toEqual(['../view/a.ts', 'three']);
  const upward = "import type { A } from '../impacts/a.ts';\nimport { b } from '../store/b.ts';";
  expect(wrongEngineImports('engine/search/c.ts', upward)).toEqual(['engine/impacts/a.ts']);
  expect(wrongEngineImports('editor/a.ts', "import { b } from '../engine/store/b.ts';")).toHaveLength(1);
  const ring = ['b', 'c', 'b'].map((next, index) => ({
    path: `${'abc'[index]}.ts`,
    text: `import './${next}.ts';`,
  }));
  expect(cyclesIn(fileImports(ring))).toEqual(['b.ts → c.ts → b.ts']);
  const tangle = [
    { path: 'features/aim/a.ts', text: "import '../pool/deep/b.ts';" },
    { path: 'features/pool/c.ts', text: "import '../aim/d.ts';\nimport './deep/b.ts';" },
    { path: 'features/pool/deep/b.ts', text: "import '../e.ts';" },
  ];
  expect(cyclesIn(fileImports(tangle))).toEqual([]);
  expect(cyclesIn(folderImports(tangle))).toEqual([
    'features/aim → features/pool → features/aim',
    'features/pool/* → features/pool/deep → features/pool/*',
  ]);
  expect(importsBetweenFeatures(tangle)).toEqual([
    'features/aim → features/pool',
    'features/pool → features/aim',
  ]);
  const code = '/** Math.sin */ export const a = Math.hypot(2 ** 3, Math.sqrt(Date.now()), Math.random());';
  expect(await impurities(code)).toEqual(['Math.hypot', '**', 'Date', 'Math.random']);
});
