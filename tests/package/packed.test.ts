import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import sirv from 'sirv';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openPage } from '../browser/harness.ts';
import { COUNT_KERNELS, expectKernel } from '../browser/kernel-probe.ts';
import { addressOf, ROOT } from '../cli/command.ts';
import { installPacked, shell, succeed } from './consumer.ts';
import { blocksOf, expectPrinted } from './examples.ts';

const EXAMPLES = ['README.md', 'docs/api.md'].flatMap((page) => blocksOf(page, 'js'));
const VIEWER_EXAMPLES = EXAMPLES.filter((code) => code.includes('carom/viewer'));
const ENGINE_EXAMPLES = EXAMPLES.filter((code) => !code.includes('carom/viewer'));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'carom-package-')));
let project: string;
let installLog: string;
const shipped = (path: string) => readFileSync(join(project, 'node_modules/carom', path), 'utf8');
const write = (name: string, text: string) => writeFileSync(join(project, name), text);

beforeAll(async () => {
  ({ project, installLog } = await installPacked(scratch));
  write('scene.json', blocksOf('docs/command.md', 'json')[0]);
}, 300_000);
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function listen(handler): Promise<string> {
  const server = createHttpServer(handler).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Opens a page, and waits until the viewer at `window.carom` has drawn something. */
async function visit(address: string, home = address) {
  const viewport = { width: 480, height: 320 };
  const { page, problems, close } = await openPage({
    path: 'blank',
    viewport,
    paints: true,
    reducedMotion: 'reduce',
  });
  onTestFinished(close);
  const [requests, logs] = [[] as string[], [] as string[]];
  page.context().on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.type() === 'log' && logs.push(message.text()));
  await page.goto(address);
  await page.waitForFunction(() => window.carom?.stats().triangles > 0, undefined, { polling: 50 });
  const snapshot = () => page.evaluate('carom.snapshot()');
  const expectWorking = async () => {
    await page.evaluate('carom.play()');
    await expect.poll(async () => (await snapshot()).time).toBeGreaterThan(0);
    expect(problems).toEqual([]);
    expect(requests.filter((url) => !url.startsWith(home) && !/^(blob|data):/.test(url))).toEqual([]);
    await page.close();
  };
  /** The HTML file that Export gives. */
  const exportPage = async () => {
    await page.setViewportSize({ width: 720, height: 450 });
    const press = (name: string) => page.getByRole('button', { name, exact: true }).dispatchEvent('click');
    await press('More');
    await press('Export');
    const [file] = await Promise.all([page.waitForEvent('download'), press('Web page')]);
    return text(await file.createReadStream());
  };
  return { page, snapshot, logs, expectWorking, exportPage };
}

const IN_WORKER = ['@exodus/bytes', 'color-name', 'isutf8', 'jsonc-parser', 'papaparse', 'valibot'];
const IN_VIEWER = [...IN_WORKER, 'lil-gui', 'three', 'uplot'];
const IN_APP = [...IN_VIEWER, 'idb'];

function expectNotices(text: string, packages: string[]): void {
  const lacking = packages.filter((name) => {
    const folder = join(ROOT, 'node_modules', name);
    const file = readdirSync(folder).find((entry) => entry.startsWith('LICENSE'));
    return !text.includes(readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim());
  });
  expect(lacking).toEqual([]);
}

/** A program as esbuild bundles it, from what was installed. */
function bundled(contents: string, options: object): string {
  const stdin = { contents, resolveDir: project };
  return buildSync({ stdin, bundle: true, write: false, ...options }).outputFiles[0].text;
}

test('the tarball installs with no warning, and declares no scripts', () => {
  expect(installLog).not.toMatch(/warn/i);
  expect(JSON.parse(shipped('package.json'))).not.toHaveProperty('scripts');
});

test("each build carries the licences of what it bundles, and a host's bundle keeps them", () => {
  const [, script] = /type="module".* src="(.*?)"/.exec(shipped('dist/app/index.html'));
  expectNotices(shipped(`dist/app/${script}`), IN_APP);
  expectNotices(shipped('dist/standalone/carom.js'), IN_VIEWER);
  expectNotices(shipped('dist/lib/viewer.js'), [...IN_WORKER, 'lil-gui', 'uplot']);
  const program = "import { parseScene } from 'carom'; parseScene('');";
  expectNotices(bundled(program, { minify: true, legalComments: 'inline' }), ['jsonc-parser']);
});

test.each([
  ['cjs', 'bundle.cjs'],
  ['esm', 'bundle.mjs'],
])('a program that esbuild bundles for Node as %s runs with no packages', async (format, name) => {
  const program = `import { parseScene, presets, stringifyScene, World } from 'carom';
    const json = stringifyScene(presets.gas({ count: 5 }));
    console.log([json, Buffer.from('x;y;Größe\\n1;2;3', 'latin1')].map((file) => new World(parseScene(file)).count));`;
  writeFileSync(join(scratch, name), bundled(program, { platform: 'node', format }));
  expect(await succeed(`node ${name}`, scratch)).toBe('[ 5, 1 ]\n');
});

test('a bundle of World alone holds no file readers and no presets', () => {
  const marks = ['windows-1252', 'MissingQuotes', 'InvalidSymbol', 'LAMMPS', 'Galton'];
  const marksIn = (names: string) => {
    const code = bundled(`export { ${names} } from 'carom';`, { format: 'esm', minify: true });
    return marks.filter((mark) => code.includes(mark));
  };
  expect(marksIn('World')).toEqual([]);
  expect(marksIn('World, parseScene, presets')).toEqual(marks);
});

test('the engine examples in the docs print what they say, with no three.js there', async () => {
  const three = join(project, 'node_modules/three');
  renameSync(three, `${three}-away`);
  onTestFinished(() => renameSync(`${three}-away`, three));
  expect(ENGINE_EXAMPLES.length).toBeGreaterThan(0);
  for (const code of ENGINE_EXAMPLES) {
    write('example.js', code);
    expectPrinted(code, (await succeed('node example.js', project)).split('\n').slice(0, -1));
  }
});

test('the library runs its kernel, and the standalone module has all of it and gives the same bits', async () => {
  write(
    'kernel.js',
    `${COUNT_KERNELS}
    const [library, viewer, standalone] = [await import('carom'), await import('carom/viewer'), await import('carom/standalone')];
    const [first, second] = [library, standalone].map(({ World, presets, stringifyScene }) => {
      kernels = 0;
      const world = new World(presets.gas({ count: 200 }));
      world.step(0.5);
      return { usesKernel: kernels > 0, scene: stringifyScene(world.toScene()) };
    });
    const missing = Object.keys({ ...library, ...viewer }).filter((name) => !(name in standalone));
    console.log(first.usesKernel, second.usesKernel, first.scene === second.scene, missing);`,
  );
  expect(await succeed('node kernel.js', project)).toBe('true true true []\n');
});

test('the command examples in the docs print what they say', async () => {
  const sessions = blocksOf('docs/command.md', 'console');
  expect(sessions.length).toBeGreaterThan(0);
  for (const session of sessions) {
    const [line, ...printed] = session.split('\n');
    const { stdout, stderr } = await shell(line.slice('$ '.length), project);
    expect(stdout + stderr).toBe(printed.join('\n'));
  }
  const readme = blocksOf('README.md', 'sh').join('');
  for (const line of readme.match(/^carom .*/gm) ?? []) await succeed(line, project);
});

test('only the public types ship', () => {
  const dist = join(project, 'node_modules/carom/dist');
  const names = readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.d.ts'),
  );
  const types = names.map((name) => readFileSync(join(dist, name), 'utf8')).join('');
  expect(types).toContain('class World');
  expect(types).not.toMatch(/(from |import\()['"][^.]|<reference|stepperOf|class (?!World|CaromError)\w+ \{/);
});

test.each(['bundler', 'nodenext'])(
  'the types check under %s resolution, from TypeScript 5.4 on',
  async (resolution) => {
    write(
      'typed.ts',
      `import { parseScene, presets, type Scene, stringifyScene, World } from 'carom';
    import { mount, type Viewer } from 'carom/viewer';
    import * as all from 'carom/standalone';
    const scene: Scene = parseScene(stringifyScene(new World(presets.gas({ count: 5 })).toScene()));
    export const viewer: Viewer = mount(document.body, { scene });
    export const element: Viewer | null = document.createElement('carom-table').viewer;
    export const same: [World, Viewer] = [new all.World(scene), all.mount(document.body)];
    // @ts-expect-error
    new World({ spheres: [{ x: 0, y: 0, mode: 'sticky' }] });
    // @ts-expect-error
    viewer.screenPosition('first');`,
    );
    const module = resolution === 'bundler' ? 'esnext' : resolution;
    const compilerOptions = {
      strict: true,
      skipLibCheck: false,
      skipDefaultLibCheck: true,
      target: 'es2022',
      noEmit: true,
      types: [],
      module,
      moduleResolution: resolution,
    };
    write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['typed.ts'] }));
    const outcomes = [project, ROOT].map((owner) =>
      shell(`node "${owner}/node_modules/typescript/bin/tsc"`, project),
    );
    expect(await Promise.all(outcomes)).toEqual(Array(2).fill({ status: 0, stdout: '', stderr: '' }));
    expect(readFileSync(join(project, 'node_modules/typescript/package.json'), 'utf8')).toContain(
      '"version": "5.4.',
    );
  },
);

test('the command serves the app, which opens on the file', async () => {
  const args = ['node_modules/carom/dist/lib/cli.js', 'scene.json', '--port', '0', '--no-open'];
  const app = await visit(await addressOf(spawn(process.execPath, args, { cwd: project })));
  await expect.poll(async () => (await app.snapshot()).spheres.map(({ mass }) => mass)).toEqual([1, 3]);
  expect((await fetch(`${app.page.url()}page-kit.txt`, { method: 'HEAD' })).status).toBe(200);
  await app.expectWorking();
});

test('the command makes a page that runs from disk', async () => {
  write('pair.csv', 'x,y,mass\n-1,0,2\n1,0,5\n');
  const html = await succeed('carom page - < pair.csv', project);
  expect(Buffer.byteLength(html)).toBeLessThan(1_500_000);
  expectNotices(html, IN_APP);
  write('pair.html', html);
  const app = await visit(pathToFileURL(join(project, 'pair.html')).href);
  expect((await app.snapshot()).spheres.map(({ mass }) => mass)).toEqual([2, 5]);
  await app.expectWorking();
});

test('the standalone module runs alone from a script tag, with its kernel, and offers no web page', async () => {
  mkdirSync(join(project, 'site'));
  copyFileSync(join(project, 'node_modules/carom/dist/standalone/carom.js'), join(project, 'site/carom.js'));
  write(
    'site/index.html',
    `<link rel="icon" href="data:,">${blocksOf('docs/embedding.md', 'html').find((html) => html.includes('carom.js'))}
    <script type="module">window.carom = document.querySelector('carom-table').viewer;</script>`,
  );
  write('site/row.csv', 'x,y\n1,0\n3,0\n');
  const app = await visit(await listen(sirv(join(project, 'site'))));
  const exports = app.page.locator('.lil-name', { hasText: /^(Picture as PNG|Web page)$/ });
  expect(await exports.allTextContents()).toEqual(['Picture as PNG']);
  await expectKernel(app.page);
  // The minified CSV reader works only in strict mode.
  await app.page.locator('carom-table').evaluate((table) => table.setAttribute('src', 'row.csv'));
  await expect
    .poll(() => app.page.evaluate('carom.snapshot().then(({ spheres }) => spheres.length)'))
    .toBe(2);
  await app.expectWorking();
});

test('the dev server makes the same page as the build', async () => {
  const server = { host: '127.0.0.1', port: 0, watch: null };
  const options = { cacheDir: join(scratch, 'cache'), optimizeDeps: { noDiscovery: true } };
  const vite = await createServer({ root: ROOT, logLevel: 'error', server, ...options });
  onTestFinished(() => vite.close());
  const [address] = (await vite.listen()).resolvedUrls.local;
  const served = await (await fetch(`${address}page-kit.txt`)).text();
  expect(served === shipped('dist/app/page-kit.txt')).toBe(true);
});

test('the built app works from a sub-path of a strict static host, and fetches nothing from elsewhere', async () => {
  const setHeaders = (response) => response.setHeader('content-security-policy', "default-src 'self'");
  const host = await listen(sirv(project, { dev: true, setHeaders }));
  const app = await visit(`${host}node_modules/carom/dist/app/`);
  const html = await app.exportPage();
  expect(html).toContain('<title>Three modes</title>');
  expectNotices(html, IN_APP);
  await app.expectWorking();
});

/** One page for each of the viewer's examples. The last is also the project's index. */
function writePages(): string[] {
  expect(VIEWER_EXAMPLES.length).toBeGreaterThan(0);
  return VIEWER_EXAMPLES.map((code, index) => {
    write(`page-${index}.js`, `${code}\nwindow.carom = viewer;`);
    const html = `<!doctype html><link rel="icon" href="data:,"><div id="table" style="height: 300px"></div>
      <script type="module" src="/page-${index}.js"></script>`;
    for (const name of ['index.html', `page-${index}.html`]) write(name, html);
    return `page-${index}.html`;
  });
}

test("a new Vite project's dev server runs the viewer examples in the docs", async () => {
  const pages = writePages();
  const server = { host: '127.0.0.1', port: 0 };
  const vite = await createServer({ root: project, configFile: false, logLevel: 'error', server });
  onTestFinished(() => vite.close());
  const [address] = (await vite.listen()).resolvedUrls.local;
  for (const [index, name] of pages.entries()) {
    const page = await visit(address + name, address);
    await page.expectWorking();
    expectPrinted(VIEWER_EXAMPLES[index], page.logs);
  }
});

test("a new Vite project's build runs the viewer, and keeps its element", async () => {
  writePages();
  write('bare.html', `<link rel="icon" href="data:,"><script type="module">import 'carom/viewer';</script>`);
  write(
    'vite.config.js',
    `export default { build: { rolldownOptions: { input: ['index.html', 'bare.html'] } } };`,
  );
  await succeed('vite build', project);
  const host = await listen(sirv(join(project, 'dist')));
  const app = await visit(host);
  await expectKernel(app.page);
  await app.expectWorking();

  const { page, close } = await openPage({ path: 'blank' });
  onTestFinished(close);
  await page.goto(`${host}bare.html`);
  expect(await page.evaluate(`typeof customElements.get('carom-table')`)).toBe('function');
});
