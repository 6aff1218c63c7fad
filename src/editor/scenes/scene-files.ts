import type { ReaderSettings } from '../../document/history/document.ts';
import { checkFileSize } from '../../formats/text.ts';
import { measurementsToCsv } from '../../runtime/client/measurements.ts';
import { isLimited } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';
import type { TableView } from '../../view/table-view.ts';
import { type Core, reasonOf, tell } from '../state/core.ts';
import type { EditorState } from '../state/state.ts';
import { withProgress } from '../state/waiting.ts';
import { formatNumber } from '../text/format.ts';
import { fetchFile } from './fetch-file.ts';
import type { SceneControl } from './scene-control.ts';

/** The browser needs a download's address until it has begun to write the file. */
const DOWNLOAD_MS = 60_000;
const LONGEST_FILE_NAME = 60;

export const WRITING_FILE = 'Writing the file…';

/** What to tell someone who saves or shares their own table in mid-run, or an empty text. In a game, now is what they mean. */
export function momentCaveat({ status, turn }: EditorState): string {
  if (!status?.edited || !status.hasRun || turn !== null) return '';
  return `It opens at this moment, ${formatNumber(status.time)} s: for the start, press Reset first.`;
}

async function naming(name: string, open: () => Promise<void>): Promise<void> {
  try {
    await open();
  } catch (error) {
    throw new CaromError(`Could not open ${name}: ${reasonOf(error)}`);
  }
}

function bytesOf(file: Blob): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch(() => {
    throw new CaromError('the file cannot be read: it may be a folder, or have been moved');
  });
}

/** Opens, saves and exports. The worker does the parsing and writing, so that the page stays responsive. */
export class SceneFiles {
  constructor(
    private readonly core: Core,
    private readonly scenes: SceneControl,
    private readonly view: Pick<TableView, 'picture'>,
  ) {}

  open(file: File): Promise<void> {
    return naming(file.name, async () => {
      checkFileSize(file.size);
      const title = file.name.replace(/\.\w+$/, '');
      await this.scenes.openLater(
        () => bytesOf(file),
        (bytes) => this.scenes.open({ file: bytes, title }),
      );
      const { state } = this.core;
      if (!isLimited(state.current.access) || isLimited(this.scenes.viewing.overrides)) return;
      // Whoever opens the file may be its author.
      const press = (): void => state.update({ access: {}, message: null });
      const action = { label: 'Show all controls', press };
      tell(state, 'This file limits what its reader gets.', { lasting: true, action });
    });
  }

  openUrl(url: string): Promise<void> {
    const { scenes } = this;
    return naming(url.startsWith('data:') ? 'the scene' : url, () =>
      scenes.openLater(
        async (signal) => bytesOf(await fetchFile(url, signal)),
        (file) => scenes.open({ file }),
      ),
    );
  }

  async saveScene(reading?: ReaderSettings): Promise<void> {
    const caveat = reading ? '' : momentCaveat(this.core.state.current);
    this.download(await withProgress(this.core, WRITING_FILE, this.write('json', reading)), '.json');
    if (caveat) tell(this.core.state, `The file is saved. ${caveat}`);
  }

  async exportSpheres(): Promise<void> {
    this.download(await withProgress(this.core, WRITING_FILE, this.write('csv')), '-spheres.csv');
  }

  exportMeasurements(): void {
    const text = measurementsToCsv(this.core.simulation.measurements.rows());
    this.download(new Blob([text], { type: 'text/csv' }), '-measurements.csv');
  }

  async exportPicture(): Promise<void> {
    this.download(await this.view.picture(), '.png');
  }

  /** A large scene takes seconds, and holds up the simulation meanwhile. */
  async write(format: 'json' | 'csv', reading?: ReaderSettings): Promise<Blob> {
    await this.scenes.settled();
    const { file, warning } = await this.scenes.read({ type: 'write', format, reading });
    if (warning) tell(this.core.state, warning, { lasting: true });
    return file;
  }

  /** Saves the file under the scene's name, followed by `ending`. */
  download(file: Blob, ending: string, name = this.core.state.current.scene.name): void {
    if (this.core.signal.aborted) return;
    const words = name?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['scene'];
    const url = URL.createObjectURL(file);
    const download = [...words.join('-')].slice(0, LONGEST_FILE_NAME).join('') + ending;
    Object.assign(document.createElement('a'), { href: url, download }).click();
    const free = (): void => {
      clearTimeout(timer);
      URL.revokeObjectURL(url);
    };
    const timer = setTimeout(free, DOWNLOAD_MS);
    this.core.signal.addEventListener('abort', free);
  }
}
