import { defineConfig, type ViteUserConfig } from 'vitest/config';

const app: ViteUserConfig['build'] = {
  outDir: 'dist/app',
  // In kB. three.js alone is past Vite's default, and the first frame needs it.
  chunkSizeWarningLimit: 1200,
};

const library: ViteUserConfig['build'] = {
  outDir: 'dist/lib',
  lib: { entry: { index: 'src/index.ts', viewer: 'src/viewer.ts' }, formats: ['es'] },
  minify: false,
  // Packages stay outside, so that a host page shares one copy of three.js. Their styles are bundled.
  rolldownOptions: {
    external: (id: string): boolean => /^[@a-z][\w@/.-]*$/.test(id) && !/^src\/|\.css$/.test(id),
  },
};

const test: ViteUserConfig['test'] = {
  projects: [
    {
      test: {
        name: 'engine',
        include: ['tests/**/*.test.ts'],
        exclude: ['tests/browser/**'],
        testTimeout: 120_000,
        hookTimeout: 120_000,
      },
    },
    {
      test: {
        name: 'browser',
        include: ['tests/browser/**/*.test.ts'],
        globalSetup: 'tests/browser/global-setup.ts',
        // Without a GPU, one page takes every core: these files run last, and one at a time.
        fileParallelism: false,
        sequence: { groupOrder: 1 },
        testTimeout: 120_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 30_000 } },
      },
    },
  ],
};

export default defineConfig(({ mode }) => ({
  base: './',
  publicDir: false,
  worker: { format: 'es' },
  build: mode === 'library' ? library : app,
  test,
}));
