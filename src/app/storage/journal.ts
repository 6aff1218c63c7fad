import * as v from 'valibot';
import type { Cover, Draft, LateEdit } from '../../document/drafts/draft.ts';
import { Renumbering } from '../../document/drafts/renumbering.ts';
import type { Recipe } from '../../document/history/recipe.ts';
import { SCENE_VERSION } from '../../scene/types.ts';
import { readLocal, writeLocal } from './local.ts';
import { isWork, type Note } from './note.ts';
import {
  findAt,
  type KeptScene,
  newKey,
  type Place,
  placeSchema,
  type Shelf,
  type Summary,
} from './shelf.ts';
import { type Past, standingSince } from './trail.ts';
import { upgradeCover, upgradeEdit, upgradeRecipe } from './version-2.ts';

const PREFIX = 'carom.unsaved.';

/** What a closing page knows beyond its last stored draft. It can wait for neither its worker nor IndexedDB. */
export interface Journal {
  /** As for a draft. `writeJournal` sets it. */
  version?: number;
  /** Its first writer is the journal's own. */
  place: Place;
  /** Of the saves that it grew from. */
  keys: string[];
  cover: Cover;
  /** Those that no stored draft is known to hold. */
  notes: Note[];
  /** If there is an undo or a redo among them. */
  past?: Past;
  /** For a preset of which there has been no draft. */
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
const journalSchema = v.object({
  place: placeSchema,
  keys: v.array(v.string()),
  cover: v.looseObject({}),
  leftAt: v.number(),
  notes: notesSchema,
  past: v.optional(v.object({ bases: v.array(baseSchema), notes: notesSchema })),
});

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
export function draftOfPreset(cover: Cover, recipe: Recipe): Draft {
  return { version: SCENE_VERSION, cover, recipe, byHand: false, thrown: false };
}

function fromRecipe({ place, cover, recipe }: Journal): KeptScene | undefined {
  const { id, writers } = place;
  const summary = {
    key: newKey(),
    id,
    writer: writers[0],
    covered: 0,
    savedAt: 0,
    edited: false,
    resumes: true,
  };
  return recipe && { summary, draft: draftOfPreset(cover, recipe) };
}

function upgraded(journal: Journal): Journal {
  if (journal.version !== undefined) return journal;
  return {
    ...journal,
    cover: upgradeCover(journal.cover),
    recipe: journal.recipe && upgradeRecipe(journal.recipe),
    notes: journal.notes.map((note) => ({ ...note, edit: note.edit && upgradeEdit(note.edit) })),
  };
}

function withEdits(draft: Draft, cover: Cover, edits: LateEdit[]): Draft {
  return { ...draft, cover, lateEdits: [...(draft.lateEdits ?? []), ...edits] };
}

/** The document as undo and redo have left it, from the latest draft that they do not reach back past. */
async function restored({ past, cover, time }: Journal, shelf: Shelf): Promise<Draft | undefined> {
  if (!past) return undefined;
  for (const base of past.bases.toReversed()) {
    const standing = standingSince(base, past.notes);
    const draft =
      standing && (typeof base.source === 'string' ? await shelf.readDraft(base.source) : base.source);
    if (!standing || !draft) continue;
    const edits = renumbered(standing.notes, base.isStart ? undefined : draft.scenes);
    // A new name may be among what was undone, and one that stands is among the edits.
    const { name, description, described } = draft.cover;
    const rest = playUntil(time ?? standing.undone?.time);
    return withEdits(draft, { ...cover, name, description, described }, [...edits, ...rest]);
  }
  return undefined;
}

async function takeIn(journal: Journal, shelf: Shelf): Promise<void> {
  const { place, cover, keys, count, time, leftAt } = journal;
  const base = (await shelf.read((summaries) => findAt(place, summaries))) ?? fromRecipe(journal);
  if (!base) return;
  const [writer] = place.writers;
  const isOwn = base.summary.writer === writer;
  const notes = journal.notes.filter(({ serial }) => !isOwn || serial > base.summary.covered);
  const edits = renumbered(notes, isOwn ? base.draft.scenes : undefined);
  // Otherwise another tab has saved since, and its save is not this one's to replace.
  const replaces = isOwn || keys.includes(base.summary.key);
  const hasUndo = notes.some(({ edit }) => !edit);
  const afterUndo = hasUndo ? await restored(journal, shelf) : undefined;
  // After an undo, the clock is that of another run. A save that is not the tab's own keeps its moment.
  const rest = isOwn && !hasUndo ? playUntil(time) : [];
  const draft = afterUndo ?? withEdits(base.draft, cover, [...edits, ...rest]);
  const savedAt = Math.max(base.summary.savedAt, leftAt);
  const summary: Summary = { ...base.summary, savedAt, name: cover.name, count, resumes: true };
  if (afterUndo || edits.length > 0) {
    const edited = summary.edited || notes.some(isWork);
    Object.assign(summary, { key: newKey(), writer, covered: notes[notes.length - 1].serial, edited });
    if (afterUndo || notes.some(isWork)) summary.revision = newKey();
    await shelf.change(replaces ? [base.summary.key] : [], { summary, draft });
  } else if (replaces) {
    // A mere change of view leaves the key, so that a tab with the same save open makes no copy of it.
    await shelf.change([], { summary, draft });
  }
}

/** Adds what closed pages left over to their scenes. A journal that cannot be taken in waits for the next start. */
export async function takeInJournals(shelf: Shelf): Promise<void> {
  for (const [key, journal] of readLocal<Journal>(PREFIX, journalSchema)) {
    await takeIn(upgraded(journal), shelf);
    writeLocal(key);
  }
}
