import * as v from 'valibot';
import type { Draft, LateEdit } from '../../document/drafts/draft.ts';
import { Renumbering } from '../../document/drafts/renumbering.ts';
import type { Metadata } from '../../document/history/document.ts';
import type { Recipe } from '../../document/history/recipe.ts';
import { SCENE_VERSION } from '../../scene/types.ts';
import {
  findAt,
  type KeptScene,
  newKey,
  type Place,
  placeSchema,
  type SceneDatabase,
  type Summary,
} from './database.ts';
import { readLocal, writeLocal } from './local.ts';
import { isWork, type Note, type Past, standingSince } from './trail.ts';
import { type Stored, upgradeEdit, upgradeMetadata, upgradeRecipe } from './version-2.ts';

const PREFIX = 'carom.unsaved.';

/** What a closing page knows beyond its last stored draft. It can wait for neither its worker nor IndexedDB. */
interface Journal {
  /** The version of the scene format. `writeJournal` sets it. */
  version?: number;
  /** `place.writers[0]` is the tab that wrote this journal. */
  place: Place;
  /** The keys of the saves that the journal goes on from. */
  keys: string[];
  metadata: Metadata;
  /** The notes that no stored draft is known to hold. */
  notes: Note[];
  /** If there is an undo or a redo among them. */
  past?: Past;
  /** Stands in for the draft of a preset that has not yet been saved. */
  recipe?: Recipe;
  count: number;
  /** On the run's clock, if the page knew it. */
  time?: number;
  /** Milliseconds since 1970. */
  leftAt: number;
}

const notesSchema = v.array(
  v.object({ serial: v.number(), edit: v.nullable(v.looseObject({ type: v.string() })) }),
);
const baseSchema = v.object({ source: v.union([v.string(), v.looseObject({})]), covered: v.number() });
const metadataSchema = v.union([
  v.object({ metadata: v.looseObject({}) }),
  v.object({ cover: v.looseObject({}) }),
]);
const contentSchema = v.object({
  place: placeSchema,
  keys: v.array(v.string()),
  leftAt: v.number(),
  notes: notesSchema,
  past: v.optional(v.object({ bases: v.array(baseSchema), notes: notesSchema })),
});

const journalSchema = v.intersect([metadataSchema, contentSchema]);

/** Without a journal, removes the writer's. */
export function writeJournal(writer: string, journal?: Journal): void {
  writeLocal(PREFIX + writer, journal && { ...journal, version: SCENE_VERSION });
}

function playUntil(until: number | undefined): LateEdit[] {
  return until === undefined ? [] : [{ type: 'play', until }];
}

/** The edits as they apply to the draft once it is open. `scenes` are its own, if its ids are the notes'. */
function renumbered(notes: Note[], scenes: Draft['scenes']): LateEdit[] {
  const renumbering = new Renumbering(scenes);
  const edits: LateEdit[] = [];
  for (const { edit, time, added = [] } of notes) {
    if (!edit) break;
    const late = renumbering.apply(edit);
    edits.push(
      ...playUntil(time),
      late.type === 'edit' ? { ...late, added: renumbering.learn(late.commands, added) } : late,
    );
  }
  return edits;
}

/** All that it takes to make a preset again. */
export function draftOfPreset(metadata: Metadata, recipe: Recipe): Draft {
  return { version: SCENE_VERSION, metadata, recipe, byHand: false, thrown: false };
}

function fromRecipe({ place, metadata, recipe }: Journal): KeptScene | undefined {
  const save = { key: newKey(), id: place.id, writer: place.writers[0], covered: 0, savedAt: 0 };
  const summary = { ...save, edited: false, resumes: true };
  return recipe && { summary, draft: draftOfPreset(metadata, recipe) };
}

function upgraded(stored: Stored<Journal>): Journal {
  if (!('cover' in stored)) return stored;
  const { cover, ...journal } = stored;
  return {
    ...journal,
    metadata: upgradeMetadata(cover),
    recipe: journal.recipe && upgradeRecipe(journal.recipe),
    notes: journal.notes.map((note) => ({ ...note, edit: note.edit && upgradeEdit(note.edit) })),
  };
}

function withEdits(draft: Draft, metadata: Metadata, edits: LateEdit[]): Draft {
  return { ...draft, metadata, lateEdits: [...(draft.lateEdits ?? []), ...edits] };
}

/** The document as undo and redo have left it, from the latest draft that they do not reach back past. */
async function restored(
  { past, metadata, time }: Journal,
  database: SceneDatabase,
): Promise<Draft | undefined> {
  if (!past) return undefined;
  for (const base of past.bases.toReversed()) {
    const standing = standingSince(base, past.notes);
    const draft =
      standing && (typeof base.source === 'string' ? await database.readDraft(base.source) : base.source);
    if (!standing || !draft) continue;
    const edits = renumbered(standing.notes, base.isStart ? undefined : draft.scenes);
    // A new name may be among what was undone, and one that stands is among the edits.
    const { name, description, described } = draft.metadata;
    const rest = playUntil(time ?? standing.undone?.time);
    return withEdits(draft, { ...metadata, name, description, described }, [...edits, ...rest]);
  }
  return undefined;
}

async function takeIn(journal: Journal, database: SceneDatabase): Promise<void> {
  const { place, metadata, keys, count, time, leftAt } = journal;
  const base = (await database.read((summaries) => findAt(place, summaries))) ?? fromRecipe(journal);
  if (!base) return;
  const [writer] = place.writers;
  const isOwn = base.summary.writer === writer;
  const notes = journal.notes.filter(({ serial }) => !isOwn || serial > base.summary.covered);
  const edits = renumbered(notes, isOwn ? base.draft.scenes : undefined);
  // Otherwise another tab has saved since, and its save is not this one's to replace.
  const replaces = isOwn || keys.includes(base.summary.key);
  const hasUndo = notes.some(({ edit }) => !edit);
  const afterUndo = hasUndo ? await restored(journal, database) : undefined;
  // After an undo, the clock is that of another run. A save that is not the tab's own keeps its moment.
  const rest = isOwn && !hasUndo ? playUntil(time) : [];
  const draft = afterUndo ?? withEdits(base.draft, metadata, [...edits, ...rest]);
  const savedAt = Math.max(base.summary.savedAt, leftAt);
  const summary: Summary = { ...base.summary, savedAt, name: metadata.name, count, resumes: true };
  if (afterUndo || edits.length > 0) {
    const edited = summary.edited || notes.some(isWork);
    Object.assign(summary, { key: newKey(), writer, covered: notes[notes.length - 1].serial, edited });
    if (afterUndo || notes.some(isWork)) summary.revision = newKey();
    await database.change(replaces ? [base.summary.key] : [], { summary, draft });
  } else if (replaces) {
    // A mere change of view leaves the key, so that a tab with the same save open makes no copy of it.
    await database.change([], { summary, draft });
  }
}

/** Adds what closed pages left over to their scenes. A journal that cannot be taken in waits for the next start. */
export async function takeInJournals(database: SceneDatabase): Promise<void> {
  for (const [key, journal] of readLocal<Stored<Journal>>(PREFIX, journalSchema)) {
    await takeIn(upgraded(journal), database);
    writeLocal(key);
  }
}
