import { fileURLToPath } from 'node:url';
import { normalizePath } from 'vite';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { forBrowsers, startGuard } from './build/browsers.ts';
import { bundleEngine } from './build/bundle-engine.ts';
import { inlineWorker } from './build/inline-worker.ts';
import { keepConstants } from './build/keep-constants.ts';
import { listWorkerPackages, notices } from './build/notices.ts';
import { pageKit } from './build/page-kit.ts';

const app: ViteUserConfig['build'] = {
  outDir: 'dist/app',
  // A security policy may forbid data addresses.
  assetsInlineLimit: 0,
  // In kB. three.js alone is past Vite's default, and the first frame needs it.
  chunkSizeWarningLimit: 1400,
  rolldownOptions: { output: keepConstants },
};

const SOURCE = normalizePath(fileURLToPath(new URL('src/', import.meta.url)));
/** Each imports only from those before it. */
const CORE_LAYERS = ['scene', 'formats', 'presets', 'engine'];

const library: ViteUserConfig['build'] = {
  outDir: 'dist/lib',
  lib: { entry: { index: 'src/index.ts', viewer: 'src/viewer.ts', cli: 'src/cli/main.ts' }, formats: ['es'] },
  minify: false,
  rolldownOptions: {
    // A host's bundler leaves out whole files that a program does not use, so each of these layers is one.
    output: {
      ...keepConstants,
      codeSplitting: {
        groups: CORE_LAYERS.map((name) => ({
          name,
          test: (id) => normalizePath(id).startsWith(`${SOURCE}${name}/`),
        })),
      },
    },
    // Packages stay outside, so that a host page shares one copy of three.js. Bundled are their styles, uPlot,
    // and jsonc-parser, whose entry for Node is a UMD file that bundlers cannot follow.
    external: (id: string): boolean =>
      /^(node:)?[@a-z][\w@/.-]*$/.test(id) && !/^src\/|^(uplot|jsonc-parser)$|\.css$/.test(id),
  },
};

const standalone: ViteUserConfig['build'] = {
  outDir: 'dist/standalone',
  lib: { entry: { carom: 'src/standalone.ts' }, formats: ['es'] },
  // Vite leaves a library's white space for a bundler to remove, and this one meets none.
  rolldownOptions: { output: { ...keepConstants, codeSplitting: false, minify: true } },
  reportCompressedSize: false,
};

/** The app as one script, for `pageKit` to pack. */
const page: ViteUserConfig['build'] = {
  write: false,
  assetsInlineLimit: () => true,
  modulePreload: false,
  rolldownOptions: { output: { ...keepConstants, codeSplitting: false } },
};

const MODES: Record<string, ViteUserConfig> = {
  library: { build: library, plugins: [forBrowsers, inlineWorker, notices] },
  standalone: { build: standalone, plugins: [forBrowsers, inlineWorker, notices] },
  page: { build: page, plugins: [forBrowsers, startGuard, inlineWorker, notices] },
};

const everyProject: ViteUserConfig['test'] = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Files share their modules: starting a process for each adds a third to the time.
  isolate: false,
};
const inNode: ViteUserConfig['test'] = {
  ...everyProject,
  // By default one core is left idle, which on two is half of them.
  maxWorkers: '100%',
  // In MB. With more room for new objects, collecting garbage takes half the time.
  execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=64'],
};

const inBrowser: ViteUserConfig['test'] = {
  ...everyProject,
  globalSetup: 'tests/browser/global-setup.ts',
  setupFiles: 'tests/browser/file-setup.ts',
  // A page that is starved of frames tests little, so these files run last. A third fills the time that two wait.
  maxWorkers: 3,
  sequence: { groupOrder: 1 },
  expect: { poll: { timeout: 30_000 } },
};

/** These compile, pack and install Carom, which is slow, so they have a command of their own. */
const packageTest: ViteUserConfig['test'] = { ...inBrowser, include: ['tests/package/**/*.test.ts'] };

const test: ViteUserConfig['test'] = {
  projects: [
    {
      plugins: [bundleEngine],
      test: {
        ...inNode,
        name: 'engine',
        include: ['tests/**/*.test.ts'],
        exclude: ['tests/ui/**', 'tests/browser/**', 'tests/cross-browser/**', 'tests/package/**'],
      },
    },
    {
      plugins: [bundleEngine],
      test: {
        ...inNode,
        name: 'ui',
        include: ['tests/ui/**/*.test.ts'],
        setupFiles: 'tests/ui/file-setup.ts',
      },
    },
    {
      plugins: [bundleEngine],
      test: { ...inBrowser, name: 'browser', include: ['tests/browser/**/*.test.ts'] },
    },
  ],
};

export default defineConfig(({ mode }) => ({
  base: './',
  publicDir: false,
  // So that the examples can import the package by its name, and get the source.
  resolve: { alias: { 'carom/viewer': '/src/viewer.ts', carom: '/src/index.ts' } },
  // A page that is opened from disk may start a classic worker, and no module.
  // Minified code counts on strict mode. That is asked for inside the function, since Vite puts a line before it.
  worker: {
    format: 'iife',
    plugins: () => [listWorkerPackages],
    rolldownOptions: { output: { ...keepConstants, strict: false, intro: '"use strict";' } },
  },
  ...(MODES[mode] ?? { build: app, plugins: [forBrowsers, startGuard, pageKit(), notices] }),
  test: mode === 'package' ? packageTest : test,
}));
