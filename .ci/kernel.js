// Compiles the search's kernel from AssemblyScript into a TypeScript module, so that nothing else needs the
// compiler. With --check, it only fails if that module is out of date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const folder = new URL('../src/engine/search/', import.meta.url);
const target = new URL('kernel-code.ts', folder);

// Every function is inlined. Decorators on functions are not TypeScript, so the linter could not read them.
const sources = Object.fromEntries(
  readdirSync(new URL('kernel/', folder)).map((name) => [
    name,
    readFileSync(new URL(`kernel/${name}`, folder), 'utf8').replace(/^(export )?function /gm, '@inline $&'),
  ]),
);
let binary;
const { error, stderr } = await asc.main(
  'index.ts --outFile kernel.wasm -O3 --runtime stub --enable simd --importMemory --noExportMemory --noAssert'.split(
    ' ',
  ),
  {
    stderr: asc.createMemoryStream(),
    readFile: (name) => sources[name] ?? null,
    writeFile: (_name, bytes) => {
      binary = bytes;
    },
    listFiles: () => [],
  },
);
if (error) throw new Error(stderr.toString());

const module = `// Made by \`npm run kernel\` from the folder kernel: WebAssembly, in base 64.
export const KERNEL_CODE: string =
  '${Buffer.from(binary).toString('base64')}';
`;

if (!process.argv.includes('--check')) writeFileSync(target, module);
else if (readFileSync(target, 'utf8').replaceAll('\r', '') !== module) {
  console.error('src/engine/search/kernel-code.ts is out of date. Run `npm run kernel`.');
  process.exitCode = 1;
}
