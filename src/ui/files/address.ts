import { decodeLink, type LinkTarget } from '../../formats/link.ts';
import { PRESET_INFO, type PresetName } from '../../presets/index.ts';
import { CaromError, describeValue } from '../../scene/error.ts';
import type { App } from '../app.ts';
import { reasonOf } from '../notices.ts';
import type { Autosave } from './autosave.ts';
import { share } from './share.ts';
import { storedWork } from './work-shelf.ts';

/** The app's use of its address: it opens the link there, and drops a link that no longer describes the table. */
export class Address {
  /** Whether the address holds the link that the scene on the table came from. */
  private showsLink = false;

  constructor(
    private readonly app: App,
    private readonly autosave: Autosave,
  ) {
    const { state, signal } = app;
    state.update({ share: () => share(app) });
    window.addEventListener('hashchange', () => app.report(this.follow()), { signal });
    // Or else a reload would put the link in place of what the user has made of it.
    autosave.onWork = (): void => this.dropLink();
    state.watch(['opening'], () => this.dropLink());
  }

  /** The link if there is one, or else the page's own file, the autosaved work or the usual preset. */
  openFirstScene(): void {
    const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    // The reload came so soon after an edit that the link was still there.
    if (location.hash && visit?.type === 'reload' && storedWork()[0]?.fragment === location.hash) {
      this.showsLink = true;
      this.app.report(this.autosave.openLast());
      return;
    }
    this.app.report(location.hash ? this.follow(() => this.openWithoutLink()) : this.openWithoutLink());
  }

  private async openWithoutLink(): Promise<void> {
    const { files } = this.app;
    const path = document.querySelector<HTMLMetaElement>('meta[name="carom-scene"]')?.content;
    const openLast = (): Promise<void> => this.autosave.openLast();
    if (!path) return openLast();
    if (new URL(path, document.baseURI).origin !== location.origin) {
      await openLast();
      throw new CaromError(`Could not open ${path}: the page's scene must be on the same site`);
    }
    await files.openUrl(path, openLast);
    this.autosave.offer();
  }

  /** `otherwise` fills the table if the fragment does not. */
  private async follow(otherwise?: () => Promise<void>): Promise<void> {
    const { scenes, state } = this.app;
    let isLink = true;
    this.showsLink = false;
    const open = async (target: LinkTarget | null): Promise<void> => {
      isLink = target !== null;
      if (!target) return otherwise?.();
      await this.open(target);
      this.showsLink = true;
      this.autosave.offer();
    };
    try {
      await scenes.openLater(
        () => decodeLink(location.hash),
        open,
        () => this.autosave.openLast(),
      );
    } catch (error) {
      if (!isLink) throw error;
      state.update({ message: { text: `Could not open the link: ${reasonOf(error)}`, lasting: true } });
    }
  }

  private async open(target: LinkTarget): Promise<void> {
    const { scenes } = this.app;
    if ('scene' in target) return scenes.openScene(target.scene);
    if (!Object.hasOwn(PRESET_INFO, target.preset)) {
      throw new CaromError(`there is no preset called ${describeValue(target.preset)}`);
    }
    return scenes.openPreset(target.preset as PresetName, target.options);
  }

  private dropLink(): void {
    if (!this.showsLink) return;
    this.showsLink = false;
    history.replaceState(history.state, '', location.href.split('#')[0]);
  }
}
