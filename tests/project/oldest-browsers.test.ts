import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OLDEST_BROWSERS } from '../../src/app/shell/browser-support.ts';
import { confine } from '../../src/editor/widgets/styles.ts';

const ROOT = new URL('../../', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, ROOT), 'utf8');

/** What one of the oldest browsers lacks, the types allow, and the build cannot lower. */
const TOO_NEW =
  /AbortSignal\.any\(|URL\.(canParse|parse)\(|\.checkVisibility\(|requestIdleCallback\(|\.(show|toggle)Popover\(|\.bytes\(\)|ReadableStream\.from\(|light-dark\((?!\))|@scope|@starting-style|@property|field-sizing/;

test('the page uses nothing known to be too new for the oldest browsers', () => {
  const paths = readdirSync(new URL('src', ROOT), { recursive: true, encoding: 'utf8' });
  const forBrowsers = paths.filter((path) => /^(?!cli).*\.(ts|css)$/.test(path));
  const found = forBrowsers.flatMap((path) => {
    const code = read(`src/${path}`).replace(/\/\*.*?\*\//gs, '');
    return TOO_NEW.exec(code)?.[0].concat(` in ${path}`) ?? [];
  });
  expect(found).toEqual([]);
});

test('the docs state the versions that are built for', () => {
  for (const [browser, version] of Object.entries(OLDEST_BROWSERS))
    expect(read('docs/browsers.md')).toMatch(new RegExp(`\\| ${browser}[^|]*\\| ${version} `, 'i'));
});

test('a library’s styles are confined with no nesting, which Safari 16 cannot read', () => {
  const css =
    '/* a, b */ a, .b > c { x: 1, 2 } @media (hover: hover) { d:hover { y: 0 } } @font-face { src: z }';
  expect(confine(css, '.in').replace(/\s*([{}])\s*/g, '$1')).toBe(
    '.in a,.in .b > c{x: 1, 2}@media (hover: hover){.in d:hover{y: 0}}',
  );
});
