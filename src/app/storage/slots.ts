import { type KeptScene, newKey, type Place, type SceneDatabase, type Summary } from './database.ts';
import type { Note } from './trail.ts';

/** One scene's room in the database, as this tab knows it. */
export class Slot {
  edited = false;
  resumes = false;
  revision: string | undefined;
  /** The user has deleted the scene, and only another edit brings it back. */
  isDeleted = false;
  /** Why the last draft held less than the user has made, if it did. */
  shortfall: string | null = null;
  /** How things stood at the last draft; null before the first. */
  stamp: string | null = null;
  /** The latest draft, until the database has it. */
  unstored: KeptScene | null = null;
  hasFailed = false;
  /** The writer of the last save that is known to be in the database. */
  writer: string | null = null;
  /** The keys of the saves that the next one grows from. */
  keys: string[] = [];
  private readonly ownWriters = new Set<string>();

  constructor(readonly id = newKey()) {}

  /** A save that this tab wrote counts even after a newer one has replaced it. */
  holds({ key, id, writer }: Summary): boolean {
    return this.keys.includes(key) || (id === this.id && this.ownWriters.has(writer));
  }

  /** Goes on from a save that is in the database. */
  adopt({ key, writer, edited, revision }: Summary): void {
    Object.assign(this, { writer, edited, revision, resumes: true, isDeleted: false });
    if (!this.keys.includes(key)) this.keys.push(key);
  }

  /** Stores the latest draft, and returns its summary if that worked. `spared` is as for `SceneDatabase.change`. */
  async flush(database: SceneDatabase, spared: string[]): Promise<Summary | null> {
    const { unstored } = this;
    if (!unstored) return null;
    const summary = { ...unstored.summary, key: newKey() };
    const earlier = [...this.keys];
    this.keys.push(summary.key);
    this.ownWriters.add(summary.writer);
    const isStored = await database.change(earlier, { ...unstored, summary }, spared).then(
      () => true,
      () => false,
    );
    const gone = isStored ? earlier : [summary.key];
    this.keys = this.keys.filter((key) => !gone.includes(key));
    this.hasFailed = !isStored;
    if (isStored) this.writer = summary.writer;
    if (isStored && this.unstored === unstored) this.unstored = null;
    return isStored ? summary : null;
  }

  async remove(database: SceneDatabase): Promise<void> {
    this.isDeleted = true;
    this.edited = this.hasFailed = false;
    this.unstored = this.shortfall = null;
    await database.change(this.keys);
  }
}

/** One document of this tab, and its way to the database. A scene that is opened twice has one slot. */
export class Opening {
  readonly writer = newKey();
  notes: Note[] = [];
  /** Whether the user has edited the document in this tab. */
  isWorkedOn = false;

  constructor(public slot = new Slot()) {}

  get place(): Place {
    const { id, writer } = this.slot;
    return { id, writers: writer && writer !== this.writer ? [this.writer, writer] : [this.writer] };
  }
}
