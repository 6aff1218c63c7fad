import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spheresToCsv } from '../../src/formats/csv-writing.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { checkJson } from '../../src/formats/json-syntax.ts';
import { decodeLink } from '../../src/formats/link.ts';
import { CaromError } from '../../src/scene/error.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { projectFile } from './helpers.ts';

const RUNS = { seed: 20_240_611, numRuns: 2000 };
const piece = fc.oneof(
  fc.constantFrom(
    ...',;\t"\n\r .-#{}[]():\\%/\0\ufeff−',
    '',
    '1,234',
    '1.234',
    'e999',
    'sep=',
    'x',
    'y',
    'cm',
    'null',
  ),
  fc.string({ unit: 'binary', maxLength: 4 }),
);

/** The text with a few stretches replaced. */
function damaged(text: string) {
  const edit = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(3), piece);
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce((sum, [at, cut, added]) => sum.slice(0, at) + added + sum.slice(at + cut), text),
    );
}

function expectSceneOrRefusal(source) {
  let scene: unknown;
  try {
    scene = parseScene(source);
  } catch (error) {
    if (error instanceof CaromError) return;
    throw error;
  }
  expect(validateScene(scene)).toEqual(scene);
}

const example = (name) => projectFile(`assets/examples/${name}`).toString();

test.each([
  ['damaged JSON', damaged(example('glancing-blow.json'))],
  ['damaged CSV', damaged(example('air-track.csv'))],
  ['damaged spreadsheet CSV', damaged('Title\n"x";y;mass\ncm;m;g\n1,5;"2";1.000\n;;\n-3;0;\n')],
  ['damaged particle text', damaged(example('four-corners.txt'))],
  ['loose pieces', fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(''))],
  ['any bytes', fc.uint8Array({ maxLength: 200 })],
  [
    'any JSON',
    fc.dictionary(fc.constantFrom('spheres', 'view', 'table', 'version'), fc.jsonValue()).map(JSON.stringify),
  ],
])('%s gives a valid scene or a CaromError', (_, sources) => {
  fc.assert(fc.property(sources, expectSceneOrRefusal), RUNS);
});

test('the JSON check agrees with JSON.parse', () => {
  const passes = (read, text) => {
    try {
      read(text);
      return true;
    } catch (error) {
      return error.message.includes('given twice') ? undefined : false;
    }
  };
  const agrees = (text) => [undefined, passes(JSON.parse, text)].includes(passes(checkJson, text));
  fc.assert(
    fc.property(
      fc.oneof(fc.json({ maxDepth: 5 }), damaged('{"a": [1.5e3, "\\u00e9\\n", true], "b": {}}')),
      agrees,
    ),
    RUNS,
  );
});

test('any fragment gives a target, null or a CaromError', async () => {
  const packed = (text) => `scene=${deflateSync(text).toString('base64url')}`;
  const fragments = fc.oneof(
    damaged('preset=gas&count=500'),
    damaged(packed('{"time": 1}')),
    damaged('{"spheres": [{"x": 1, "y": 2}]}').map(packed),
  );
  const check = async (fragment) => {
    const result = await decodeLink(fragment).catch((error) => error);
    return result === null || result instanceof CaromError || 'scene' in result || 'preset' in result;
  };
  await fc.assert(fc.asyncProperty(fragments, check), { ...RUNS, numRuns: 400 });
});

test('any spheres read back from JSON and from CSV', () => {
  const number = (min, max) =>
    fc.oneof(
      fc.double({ min, max, noNaN: true }),
      fc.integer({ min: 1001, max: 9999 }).map((n) => n / 1000),
    );
  const sphere = fc.record({
    x: number(-1e6, 1e6),
    y: number(-1e6, 1e6),
    vx: number(-1e9, 1e9),
    radius: number(1e-6, 1e3),
    mass: number(1e-31, 1e31),
    mode: fc.constantFrom('elastic', 'inelastic', 'magnetic'),
    fixed: fc.boolean(),
    cluster: fc.option(fc.maxSafeInteger()),
  });
  const readsBack = (spheres, name) => {
    const scene = validateScene({ name, table: { width: 1e7, height: 1e7 }, spheres });
    expect(parseScene(stringifyScene(scene))).toEqual(scene);
    expect(parseScene(spheresToCsv(scene)).spheres).toEqual(scene.spheres);
  };
  fc.assert(fc.property(fc.array(sphere), fc.string({ unit: 'binary' }), readsBack), {
    ...RUNS,
    numRuns: 300,
  });
});
