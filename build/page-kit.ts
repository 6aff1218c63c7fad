import { build, type InlineConfig, type Plugin, type ResolvedConfig, type Rolldown } from 'vite';
import { KIT_FILE, packKit } from '../src/app/web-page/kit.ts';
import { noticesOf } from './notices.ts';

const APP_SCRIPT = /<script type="module"[^>]*><\/script>/;

/** The tag that takes the place of one that names this file. */
function inlineTag({ fileName, source }: Rolldown.OutputAsset): string {
  const bytes = Buffer.from(source);
  if (fileName.endsWith('.css')) return `<style>${bytes}</style>`;
  if (fileName.endsWith('.js')) return `<script>${bytes}</script>`;
  return `<link rel="icon" href="data:image/svg+xml;base64,${bytes.toString('base64')}" />`;
}

/** The page, with the icon, styles and classic scripts that Vite leaves in files. */
function withAssets(assets: Rolldown.OutputAsset[]): string {
  const page = assets.find(({ fileName }) => fileName === 'index.html');
  let html = String(page?.source);
  for (const asset of assets.filter((other) => other !== page)) {
    const tag = new RegExp(`<[^<>]*"\\./${asset.fileName}"[^<>]*>(</script>)?`);
    if (!tag.test(html)) throw new Error(`${asset.fileName} should be inside the web page`);
    html = html.replace(tag, () => inlineTag(asset));
  }
  return html;
}

async function makeKit({ root, configFile }: ResolvedConfig): Promise<string> {
  const bundle = async (options: InlineConfig['build']): Promise<Rolldown.RolldownOutput['output']> => {
    const built = await build({ root, configFile, mode: 'page', logLevel: 'error', build: options });
    return (built as Rolldown.RolldownOutput).output;
  };
  const [[app, ...assets], [starter]] = await Promise.all([
    bundle({}),
    bundle({ rolldownOptions: { input: `${root}/src/page.ts` } }),
  ]);
  // The app is packed, so its licences are repeated where they can be read.
  const html = withAssets(assets as Rolldown.OutputAsset[]).replace(
    APP_SCRIPT,
    () => `<script type="module">${starter.code}${noticesOf(app.code)}</script>`,
  );
  return packKit({ html, code: app.code });
}

/** Puts beside the app the kit that web pages are made from. The dev server builds it when asked for it. */
export function pageKit(): Plugin {
  return {
    name: 'page-kit',
    configureServer({ middlewares, config }): void {
      middlewares.use(`/${KIT_FILE}`, (_request, response, next) => {
        makeKit(config).then((kit) => response.setHeader('content-type', 'text/plain').end(kit), next);
      });
    },
    async generateBundle(): Promise<void> {
      const config = this.environment.getTopLevelConfig();
      // The benchmark and other tools for Node are built with this configuration too.
      if (!config.build.ssr)
        this.emitFile({ type: 'asset', fileName: KIT_FILE, source: await makeKit(config) });
    },
  };
}
