import { CaromError } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { SCENE_VERSION, type Scene } from '../scene/types.ts';
import type { SceneView } from '../scene/view.ts';
import type { Size } from './layout.ts';
import { type PresetOptions, resolveOptions } from './options.ts';
import { Random } from './random.ts';

/** What a preset's caption says, and how far the scene can be changed with it still true. */
export interface Caption {
  text: string;
  /** The fields, or the types of command, that the caption asks the reader to try. */
  invites: readonly string[];
  /** The spheres' fields on which the caption's promise depends from the start. A new value begins the run again. */
  restartsOn: readonly string[];
  /** The options whose usual values the caption counts on. */
  assumes: readonly (keyof PresetOptions)[];
}

interface Recipe<Taken extends PresetOptions> extends Partial<Omit<Caption, 'text'>> {
  title: string;
  /** What to watch for. */
  description: string;
  /** The camera and the instruments that show the scene best. */
  view: SceneView;
  /** Exactly the options that the preset takes. */
  defaults: Taken;
  /** The options, beside the count, that the scene is about. The panel opens with them. */
  mainOptions?: readonly (keyof PresetOptions)[];
  /** The scene's own names for main options. */
  optionLabels?: Preset['optionLabels'];
  build: (options: Taken, random: Random) => Scene & { table: Size };
}

export interface Preset {
  title: string;
  defaults: PresetOptions;
  mainOptions: readonly (keyof PresetOptions)[];
  optionLabels: Partial<Record<keyof PresetOptions, string>>;
  caption: Caption;
  create: (options?: PresetOptions) => Scene;
}

export function definePreset<Taken extends PresetOptions>(recipe: Recipe<Taken>): Preset {
  const { title, description, view, defaults, build, invites = [], restartsOn = [], assumes = [] } = recipe;
  const create = (input: PresetOptions = {}): Scene => {
    const options = resolveOptions(defaults, input);
    const scene = build(options, new Random(options.seed ?? 0));
    const size = Math.max(scene.table.width, scene.table.height);
    if (size > LIMITS.tableSize.max) {
      throw new CaromError(`options must need a table of at most ${LIMITS.tableSize.max} m, got ${size}`);
    }
    const links = scene.links?.length ?? 0;
    if (links > LIMITS.links)
      throw new CaromError(`options must need at most ${LIMITS.links} links, got ${links}`);
    return { version: SCENE_VERSION, name: title, description, view: structuredClone(view), ...scene };
  };
  const caption = { text: description, invites, restartsOn, assumes };
  const { mainOptions = [], optionLabels = {} } = recipe;
  return { title, caption, defaults: Object.freeze(defaults), mainOptions, optionLabels, create };
}
