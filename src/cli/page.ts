import { KIT_FILE, writePage } from '../app/web-page/kit.ts';
import { stringifyScene } from '../formats/index.ts';
import type { Command } from './command.ts';
import { FILE_HELP, readAppFile, readScene } from './files.ts';
import { print, UsageError } from './output.ts';

export const pageCommand: Command = {
  name: 'page',
  usage: 'FILE',
  summary: 'Print one HTML file that holds the app and the scene, and runs from disk with no network.',
  operand: 'FILE',
  options: {},
  notes: `${FILE_HELP}\nThe page is about 1 MB, so send it to a file: carom page scene.json > scene.html`,
  async carryOut(file): Promise<void> {
    if (file === undefined) throw new UsageError('page needs a FILE, or - for standard input');
    const scene = await readScene(file);
    const kit = await readAppFile(KIT_FILE, 'pack');
    return print(await writePage(kit, new Blob([stringifyScene(scene)]), scene.name));
  },
};
