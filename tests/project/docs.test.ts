import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const root = new URL('../../', import.meta.url);
const pages = ['README.md', ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`)];

test('every file and folder of the source that the docs name is there', () => {
  // A path with a capital in it, such as src/scene/KIND.ts, is one for the reader to make.
  const named = pages.flatMap((page) =>
    [...readFileSync(new URL(page, root), 'utf8').matchAll(/`((?:src|tests)\/[a-z\d/.-]+)`/g)].map(
      ([, path]) => ({ page, path }),
    ),
  );
  expect(named.length).toBeGreaterThan(15);
  expect(named.filter(({ path }) => !existsSync(new URL(path, root)))).toEqual([]);
});
