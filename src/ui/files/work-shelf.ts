import * as v from 'valibot';
import { PRESET_INFO } from '../../presets/index.ts';
import type { Scene } from '../../scene/types.ts';
import type { Command } from '../../simulation/protocol/commands.ts';
import type { Setup } from '../setup.ts';

const LATEST = 'carom.autosave';
const EARLIER = 'carom.autosave.earlier';

/** Edited work, as it is stored. */
export interface Work {
  version: 1;
  /** The same for every save of one piece of work. */
  id: string;
  paused: boolean;
  setup: Setup;
  /** Left out for a preset too large to store, which is built again from its setup. */
  scene?: Scene;
  /** Edits that the worker had not yet made when the page closed. */
  commands?: Command[];
  /** The link that was then still in the address. */
  fragment?: string;
}

/** The scene, options, adjustments and commands are checked in full when they are loaded. */
const workSchema = v.pipe(
  v.object({
    version: v.literal(1),
    id: v.string(),
    paused: v.boolean(),
    setup: v.object({
      preset: v.nullable(v.picklist(Object.keys(PRESET_INFO))),
      options: v.record(v.string(), v.number()),
      adjustments: v.looseObject({}),
    }),
    scene: v.optional(v.looseObject({})),
    commands: v.optional(v.array(v.looseObject({ type: v.string() }))),
  }),
  v.check(({ setup, scene }) => setup.preset !== null || scene !== undefined),
);

function parse(text: string | null): Work | null {
  try {
    const work: unknown = JSON.parse(text ?? '');
    return v.is(workSchema, work) ? (work as Work) : null;
  } catch {
    return null;
  }
}

function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** The latest piece of work and the one before it, leaving out what is damaged or cannot be reached. */
export function storedWork(): Work[] {
  return [LATEST, EARLIER].flatMap((key) => parse(read(key)) ?? []);
}

/** Says whether there was room, and leave, to store it. Other work that it displaces becomes the earlier one. */
export function storeWork({ version, id, ...rest }: Work): boolean {
  const before = read(LATEST);
  const text = JSON.stringify({ version, id, ...rest });
  if (text === before) return true;
  try {
    // By its opening characters, so that a routine save parses nothing.
    const isSameWork = before?.startsWith(JSON.stringify({ version, id }).slice(0, -1));
    if (before && !isSameWork && parse(before)) localStorage.setItem(EARLIER, before);
    localStorage.setItem(LATEST, text);
    return true;
  } catch {
    return false;
  }
}
