import { openDB } from 'idb';
import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import { type Core, reasonOf } from '../../editor/state/core.ts';
import type { OwnScene } from '../../editor/state/state.ts';
import { withAccess } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';
import type { Autosave } from './autosave.ts';
import { findAt, type KeptScene, newKey, type Place, type SceneDatabase, type Summary } from './database.ts';
import { takeInJournals } from './journal.ts';
import { moveVersion1 } from './version-1.ts';

/** Saves that are not listed are kept only for a reload or for Back, and only the latest this many. */
const MOST_UNLISTED = 12;

export function nameOf({ name }: Summary): string {
  return name?.trim() || 'Untitled';
}

/** The time has its seconds, since versions of one scene have one name and are often made within a minute. */
export function describe({ count, savedAt }: Summary): string {
  const when = new Date(savedAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });
  return count === undefined
    ? when
    : `${count.toLocaleString('en')} sphere${count === 1 ? '' : 's'} · ${when}`;
}

/** Two tabs that only play one scene each keep a save of it, for their own reload. Those saves hold the same work. */
function areTwins(a: Summary, b: Summary): boolean {
  return a.id === b.id && a.revision === b.revision && a.name === b.name;
}

function gone(summary: Summary): never {
  throw new CaromError(`“${nameOf(summary)}” has been changed or deleted in another tab.`);
}

/** Asks the browser never to clear the kept scenes, which Firefox puts to the user. */
async function askOnceToPersist(): Promise<void> {
  // Only secure pages have `storage`.
  const ask = (): void => void navigator.storage?.persist().catch(() => undefined);
  // A database is made once, whatever the number of tabs, and is cleared along with the scenes.
  (await openDB('carom.asked-to-persist', 1, { upgrade: ask })).close();
}

/** The kept scenes: finding, opening, renaming and deleting them. */
export class MyScenes {
  /** What version 1 left, if this start has found any. It opens even if it could not be moved. */
  private readonly inherited: Promise<KeptScene | undefined>;

  constructor(
    private readonly core: Pick<Core, 'state'>,
    private readonly scenes: SceneControl,
    private readonly autosave: Autosave,
    private readonly database: SceneDatabase,
  ) {
    this.inherited = this.tidy();
  }

  /** Call it when the user asks for My scenes, since the browser may then ask about keeping them. */
  async list(): Promise<Summary[]> {
    const summaries = await this.edited();
    if (summaries.length > 0) await askOnceToPersist().catch(() => undefined);
    return summaries;
  }

  async listForGallery(): Promise<OwnScene[]> {
    return (await this.edited()).map((summary) => ({
      name: nameOf(summary),
      facts: describe(summary),
      isOnTable: this.isOnTable(summary),
      read: async () => (await this.read({ id: summary.id, writers: [summary.writer] }))?.draft,
      open: () => this.open(summary),
    }));
  }

  isOnTable(summary: Summary): boolean {
    return this.autosave.opening.slot.holds(summary);
  }

  /** What a tab left at this place. Storage that cannot be read holds nothing. */
  async leftAt(place: Place): Promise<KeptScene | undefined> {
    await this.inherited;
    return this.read(place).catch(() => undefined);
  }

  async latest(): Promise<KeptScene | undefined> {
    const inherited = await this.inherited;
    const reading = this.database.read((summaries) => summaries.find(({ edited }) => edited));
    return (await reading.catch(() => undefined)) ?? inherited;
  }

  /** Call it inside `SceneControl.openLater`, so that no save comes between the opening and its adoption. */
  async resume({ summary, draft }: KeptScene, { keepsLimits = false } = {}): Promise<void> {
    try {
      // A reader's limits belong to the visit that their link began, and last only through its reloads.
      const { view } = draft.metadata;
      const metadata =
        keepsLimits || !view ? draft.metadata : { ...draft.metadata, view: withAccess(view, {}) };
      await this.scenes.open({ draft: { ...draft, metadata } });
    } catch (error) {
      throw new CaromError(`Could not open “${nameOf(summary)}”: ${reasonOf(error)}`);
    }
    this.autosave.adopt(summary, draft);
  }

  /** If another tab has gone on from it meanwhile, it opens as that tab has left it. */
  async open(summary: Summary): Promise<void> {
    if (this.isOnTable(summary)) return;
    const get = async (): Promise<KeptScene> =>
      (await this.read({ id: summary.id, writers: [summary.writer] })) ?? gone(summary);
    await this.scenes.openLater(get, (kept) => this.resume(kept));
  }

  async rename(listed: Summary, name: string): Promise<void> {
    const { autosave, scenes } = this;
    const { summary, draft } = await this.reread(listed);
    await this.removeTwins(summary);
    const slot = autosave.slotOf(summary);
    for (const id of autosave.documentsIn(slot)) await scenes.rename(id, name);
    if (this.isOnTable(summary)) return autosave.saveNow();
    // Under a new key, so that a tab that has it open cannot save the old name over this one.
    const renamed = { ...summary, key: newKey(), name };
    const metadata = { ...draft.metadata, name };
    await this.database.change([summary.key], { summary: renamed, draft: { ...draft, metadata } });
    slot?.adopt(renamed);
  }

  /** Resolves to a function that puts the scene back. */
  async remove(listed: Summary): Promise<() => Promise<void>> {
    const kept = await this.reread(listed);
    const { summary } = kept;
    await this.removeTwins(summary);
    const slot = this.autosave.slotOf(summary);
    await (slot ? slot.remove(this.database) : this.database.change([summary.key]));
    await this.findOtherWork();
    return async (): Promise<void> => {
      await this.database.change([], kept);
      slot?.adopt(summary);
      await this.findOtherWork();
    };
  }

  /** Points the panel's way back at the latest edited scene that is not on the table, and returns that. */
  async findOtherWork(): Promise<Summary | undefined> {
    await this.inherited;
    const listed = this.listedOf(await this.database.list().catch(() => []));
    const other = listed.find((summary) => !this.isOnTable(summary));
    const otherWork = other ? { name: nameOf(other), open: () => this.open(other) } : null;
    this.core.state.update({ otherWork });
    if (listed.length > 0) this.core.state.update({ hasOwnScenes: true });
    return other;
  }

  /** The newest first. */
  private async edited(): Promise<Summary[]> {
    await this.inherited;
    await this.autosave.saveNow();
    return this.listedOf(await this.database.list());
  }

  /** The edited scenes in their order, with one save for each set of twins: the one on the table, or else the first. */
  private listedOf(summaries: Summary[]): Summary[] {
    const edited = summaries.filter((summary) => summary.edited);
    return edited.filter((summary) => {
      const twins = edited.filter((other) => areTwins(summary, other));
      return summary === (twins.find((twin) => this.isOnTable(twin)) ?? twins[0]);
    });
  }

  /** A twin would otherwise take the scene's place in the list. */
  private async removeTwins(summary: Summary): Promise<void> {
    const twins = (await this.database.list()).filter(
      (other) => other.writer !== summary.writer && areTwins(summary, other),
    );
    if (twins.length > 0) await this.database.change(twins.map(({ key }) => key));
  }

  private read(place: Place): Promise<KeptScene | undefined> {
    return this.database.read((summaries) => findAt(place, summaries));
  }

  /** The scene's writer may have saved it again since it was listed. */
  private async reread(listed: Summary): Promise<KeptScene> {
    const choose = (summaries: Summary[]): Summary | undefined =>
      summaries.find(({ key }) => key === listed.key) ??
      summaries.find(({ writer }) => writer === listed.writer);
    return (await this.database.read(choose)) ?? gone(listed);
  }

  private async tidy(): Promise<KeptScene | undefined> {
    const { database } = this;
    const inherited = await moveVersion1(database);
    try {
      await takeInJournals(database);
      await database.dropSpares();
      const summaries = await database.list();
      const listed = this.listedOf(summaries);
      const spare = summaries.filter((summary) => !listed.includes(summary)).slice(MOST_UNLISTED);
      if (spare.length > 0) await database.change(spare.map(({ key }) => key));
    } catch {
      // The page says that storage has failed once there is work to keep.
    }
    return inherited;
  }
}
