import { readdirSync, readFileSync } from 'node:fs';
import { ShaderChunk } from 'three';
import { expect, test, vi } from 'vitest';
import { POOL_LOOK } from '../../src/features/pool/look.ts';
import { FRAGMENT_PREAMBLE } from '../../src/view/gpu/glsl.ts';
import { Resources } from '../../src/view/gpu/resources.ts';
import { Painter } from '../../src/view/painter.ts';

const SOURCE = new URL('../../src/', import.meta.url);
const sources = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, text: readFileSync(new URL(path, SOURCE), 'utf8') }));
const ownShaders = sources.filter(({ text }) => /\/\* glsl \*\/|gl_Position|gl_FragColor/.test(text));
const included = ownShaders.flatMap(({ text }) =>
  [...text.matchAll(/#include <(\w+)>/g)].map(([, name]) => name),
);
// three.js puts these two before a fragment shader by itself.
const chunks = ['colorspace_pars_fragment', 'tonemapping_pars_fragment', ...included];
const shaderFiles = [...ownShaders, ...chunks.map((path) => ({ path, text: ShaderChunk[path] }))];

test('no other shader of three.js is used', () => {
  const builtIn = /\b(?!ShaderMaterial)[A-Z]\w+Material\b|PMREMGenerator|scene\.(background|environment)\b/;
  expect(sources.filter(({ text }) => builtIn.test(text)).map(({ path }) => path)).toEqual([]);
  expect(chunks.filter((name) => ShaderChunk[name].includes('#include'))).toEqual([]);
});

test.each([
  [
    'flat varying, for which Apple GPUs rewrite indices',
    /\bflat\s+(\w+\s+)?(varying|in|out)\s+\w+\s+\w+\s*[;,[]/,
  ],
  ['struct, whose members Adreno GPUs hold in 16 bits', /\bstruct\s*\w*\s*\{/],
])('no shader has a %s', (_what, pattern) => {
  expect(shaderFiles.length).toBeGreaterThan(15);
  expect(shaderFiles.filter(({ text }) => pattern.test(text)).map(({ path }) => path)).toEqual([]);
});

test('no fragment shader builds an array, which some Mali drivers refuse', () => {
  const made = vi.spyOn(Resources.prototype, 'material');
  new Painter({ getContext: () => ({ getParameter: () => null }), setClearAlpha() {}, info: {} }, null);
  const fragments = new Set(made.mock.calls.flatMap(([{ shaders }]) => shaders[1] ?? []));
  made.mockRestore();
  // None is made later, out of this test's sight.
  const written = ownShaders.flatMap(({ text }) => text.match(/const \w*FRAGMENT =/g) ?? []);
  expect(fragments.size).toBe(written.length);

  const array = /\b(float|u?int|bool|[biu]?vec\d|mat\d(x\d)?)(\s+\w+)?\s*\[/;
  const added = [FRAGMENT_PREAMBLE, ...Object.values(POOL_LOOK.slots)];
  const lines = [...fragments, ...added, ...chunks.map((name) => ShaderChunk[name])]
    .join('\n')
    .split(/[\n;]/);
  expect(lines.filter((line) => array.test(line) && !/^\s*uniform\b/.test(line))).toEqual([]);
});
