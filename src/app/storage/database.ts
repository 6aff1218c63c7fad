import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import * as v from 'valibot';
import type { Draft } from '../../document/drafts/draft.ts';
import { upgradeDraft } from './version-2.ts';

/** Finds a kept scene again, though each save of it has a new key. */
export const placeSchema = v.object({
  /** The id is the same for every save of a scene, and for the copies that two tabs make of it. */
  id: v.string(),
  /** Whose save is meant, in order of preference. */
  writers: v.array(v.string()),
});
export type Place = v.InferOutput<typeof placeSchema>;

/** What is known of a kept scene without reading it. */
export interface Summary {
  key: string;
  id: string;
  /** A writer is one opening of the scene, in one tab. */
  writer: string;
  /** The serial number of the writer's last edit that the draft holds. */
  covered: number;
  /** Changes with each edit, and not with playing or looking. A scene starts without one. */
  revision?: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  name?: string;
  count?: number;
  /** Whether the scene is one of My scenes. Other saves are only there for a reload, or for Back. */
  edited: boolean;
  /** Whether a reload returns to this save. */
  resumes: boolean;
}

export interface KeptScene {
  summary: Summary;
  draft: Draft;
}

interface Schema extends DBSchema {
  summaries: { key: string; value: Summary };
  drafts: { key: string; value: Draft };
}

function newestFirst(summaries: Summary[]): Summary[] {
  return summaries.sort((a, b) => b.savedAt - a.savedAt);
}

export function newKey(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join('-');
}

/** `summaries` are the newest first. Failing its writers' own, it is the save that another tab went on to. */
export function findAt({ id, writers }: Place, summaries: Summary[]): Summary | undefined {
  const saves = summaries.filter((summary) => summary.id === id);
  return writers.flatMap((wanted) => saves.filter(({ writer }) => writer === wanted))[0] ?? saves[0];
}

/**
 * The scenes in IndexedDB. A save goes under a new key, and removes only the saves that it grew from. So two
 * tabs that go on from one save each leave a scene of their own, and neither has to look first.
 */
export class SceneDatabase {
  private opened: Promise<IDBPDatabase<Schema>> | null = null;

  /** The newest first. */
  async list(): Promise<Summary[]> {
    return newestFirst(await (await this.connection()).getAll('summaries'));
  }

  /**
   * Chooses and reads in one transaction, so that another tab cannot replace the save between the choice and the
   * reading.
   */
  async read(choose: (summaries: Summary[]) => Summary | undefined): Promise<KeptScene | undefined> {
    const transaction = (await this.connection()).transaction(['summaries', 'drafts']);
    const summaries = await transaction.objectStore('summaries').getAll();
    const summary = choose(newestFirst(summaries));
    const draft = summary && (await transaction.objectStore('drafts').get(summary.key));
    return draft && { summary, draft: upgradeDraft(draft) };
  }

  /** Even of a save that has been replaced, if its draft was spared. */
  async readDraft(key: string): Promise<Draft | undefined> {
    const draft = await (await this.connection()).get('drafts', key);
    return draft && upgradeDraft(draft);
  }

  /** Does all of it or none. The drafts of the `spared` stay, in no list, until `dropSpares`. */
  async change(removed: string[], added?: KeptScene, spared: string[] = []): Promise<void> {
    const transaction = (await this.connection()).transaction(['summaries', 'drafts'], 'readwrite');
    const [summaries, drafts] = [transaction.objectStore('summaries'), transaction.objectStore('drafts')];
    const requests: Promise<unknown>[] = added
      ? [drafts.put(added.draft, added.summary.key), summaries.put(added.summary)]
      : [];
    for (const key of removed) {
      requests.push(summaries.delete(key));
      if (!spared.includes(key)) requests.push(drafts.delete(key));
    }
    // A committed transaction needs nothing more of a page that may be closing.
    transaction.commit();
    await Promise.all([...requests, transaction.done]);
  }

  /** Removes the drafts that were spared: all, or those among `keys`. */
  async dropSpares(keys?: string[]): Promise<void> {
    const transaction = (await this.connection()).transaction(['summaries', 'drafts'], 'readwrite');
    const drafts = transaction.objectStore('drafts');
    const drop = async (): Promise<void> => {
      const saves = new Set(await transaction.objectStore('summaries').getAllKeys());
      const spares = (keys ?? (await drafts.getAllKeys())).filter((key) => !saves.has(key));
      await Promise.all(spares.map((key) => drafts.delete(key)));
    };
    await Promise.all([drop(), transaction.done]);
  }

  private async connection(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => {
      this.opened = null;
    };
    this.opened ??= openDB<Schema>('carom', 1, {
      upgrade: (database) => {
        database.createObjectStore('summaries', { keyPath: 'key' });
        database.createObjectStore('drafts');
      },
      // A newer Carom in another tab is waiting to upgrade it.
      blocking: (_from, _to, { target }) => {
        (target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    });
    this.opened.catch(forget);
    return this.opened;
  }
}
