import { fileURLToPath } from 'node:url';
import { build, type HtmlTagDescriptor, type Plugin, type Rolldown, type UserConfig } from 'vite';
import { OLDEST_BROWSERS } from '../src/app/shell/browser-support.ts';

const GUARD_FILE = 'assets/start-guard.js';

const TARGET = Object.entries({ ...OLDEST_BROWSERS, ios: OLDEST_BROWSERS.safari }).map(
  ([browser, version]) => browser + version,
);

/**
 * Lowers script and styles for the oldest browsers, and mends uPlot.
 *
 * As it loads, uPlot hands the browser's language to Intl, which throws at `C` or `en-US@posix`. Carom formats
 * its own numbers, so every build takes uPlot in, with a language that is always valid.
 */
export const forBrowsers: Plugin = {
  name: 'for-browsers',
  config: (): UserConfig => ({
    // It is the minifier that lowers styles.
    build: { target: TARGET, cssMinify: true },
    optimizeDeps: { exclude: ['uplot'] },
  }),
  transform(code: string, id: string): string | null {
    if (!/\/uPlot\.esm\.js\b/.test(id)) return null;
    if (!code.includes('nav.language'))
      this.error('uPlot no longer reads nav.language: is this still needed?');
    return code.replace('nav.language', "'en-US'");
  },
};

/** `src/start-guard.ts`, as a classic script. */
async function buildStartGuard(): Promise<string> {
  const entry = fileURLToPath(new URL('../src/start-guard.ts', import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, target: 'es2015', lib: { entry, formats: ['iife'], name: 'guard' } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** Puts the guard into index.html. Once built it is a file, since a security policy may forbid inline scripts. */
export const startGuard: Plugin = {
  name: 'start-guard',
  apply: (_config, { isSsrBuild }): boolean => !isSsrBuild,
  async generateBundle(): Promise<void> {
    this.emitFile({ type: 'asset', fileName: GUARD_FILE, source: await buildStartGuard() });
  },
  async transformIndexHtml(_html, { server }): Promise<HtmlTagDescriptor[]> {
    const script = server ? { children: await buildStartGuard() } : { attrs: { src: `./${GUARD_FILE}` } };
    return [{ tag: 'script', injectTo: 'head', ...script }];
  },
};
