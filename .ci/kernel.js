// Compiles the engine's kernels from AssemblyScript into TypeScript modules, so that nothing else needs the
// compiler. With --check, it only fails if one of those modules is out of date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const OPTIONS =
  '-O3 --runtime stub --enable simd --importMemory --noExportMemory --noAssert --lowMemoryUnused'.split(' ');

/** Every function is inlined. Decorators on functions are not TypeScript, so the linter could not read them. */
function toAssemblyScript(source) {
  return source
    .replace(/^(export )?function /gm, '@inline $&')
    .replace(/from '\.\/(\w+)\.ts'/g, (_, name) => `from './${name === 'lanes' ? 'simd' : name}'`)
    .replace(/^import type /gm, 'import ')
    .replace(/\btype (?=\w+(,| }))/g, '');
}

async function compile(folder) {
  const sources = new Map(
    readdirSync(folder).map((name) => [name, toAssemblyScript(readFileSync(new URL(name, folder), 'utf8'))]),
  );
  let binary;
  const { error, stderr } = await asc.main(['index.ts', '--outFile', 'kernel.wasm', ...OPTIONS], {
    stderr: asc.createMemoryStream(),
    readFile: (name) => sources.get(name) ?? null,
    writeFile: (_name, bytes) => {
      binary = bytes;
    },
    listFiles: () => [],
  });
  if (error) throw new Error(stderr.toString());
  return `// Made by \`npm run kernel\` from the folder kernel: WebAssembly, in base 64.
export const KERNEL_CODE: string =
  '${Buffer.from(binary).toString('base64')}';
`;
}

for (const owner of ['search', 'solver', 'bed']) {
  const target = new URL(`../src/engine/${owner}/kernel-code.ts`, import.meta.url);
  const module = await compile(new URL('kernel/', target));
  if (!process.argv.includes('--check')) writeFileSync(target, module);
  else if (readFileSync(target, 'utf8').replaceAll('\r', '') !== module) {
    console.error(`src/engine/${owner}/kernel-code.ts is out of date. Run \`npm run kernel\`.`);
    process.exitCode = 1;
  }
}
