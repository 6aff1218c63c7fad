import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../cli/command.ts';

/** The code blocks of one language in a page of the docs. */
export function blocksOf(page: string, language: string): string[] {
  const text = readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
  const blocks = [...text.matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm)];
  return blocks.filter((match) => match[1] === language).map((match) => match[2]);
}

/** The comment after each `console.log` is what it prints, and may go on after a comma. */
export function expectPrinted(code: string, lines: string[]): void {
  const comments = [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map((match) => match[1]);
  const promised = comments.map((text, index) =>
    text.startsWith(`${lines[index]}, `) ? lines[index] : text,
  );
  expect(lines, code).toEqual(promised);
}
