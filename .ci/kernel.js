// Compiles the search's kernel from AssemblyScript into a TypeScript module, so that nothing else needs the
// compiler. With --check, it only fails if that module is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const folder = new URL('../src/engine/search/', import.meta.url);
const target = new URL('kernel-code.ts', folder);

// Decorators on functions are not TypeScript, so the linter could not read a source that had them.
const source = readFileSync(new URL('kernel/search.ts', folder), 'utf8').replace(
  /^function /gm,
  '@inline $&',
);
const { error, stderr, binary } = await asc.compileString(source, {
  optimizeLevel: 3,
  runtime: 'stub',
  enable: ['simd'],
  importMemory: true,
  noExportMemory: true,
  noAssert: true,
});
if (error) throw new Error(stderr.toString());

const module = `// Made by \`npm run kernel\` from kernel/search.ts: WebAssembly, in base 64.
export const KERNEL_CODE: string =
  '${Buffer.from(binary).toString('base64')}';
`;

if (!process.argv.includes('--check')) writeFileSync(target, module);
else if (readFileSync(target, 'utf8').replaceAll('\r', '') !== module) {
  console.error('src/engine/search/kernel-code.ts is out of date. Run `npm run kernel`.');
  process.exitCode = 1;
}
