import { BLUE, CORAL, IVORY, LIME, ORANGE, TEAL, VIOLET, YELLOW } from '../../presets/colors.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { LIMITS } from '../../scene/limits.ts';
import { between, check } from '../../scene/schema.ts';
import { MODES, type Traits } from '../../scene/types.ts';
import type { Binding, Controls } from '../fields/controls.ts';
import type { Core } from '../state/core.ts';

const BY_MODE = 'By mode';
const COLORS = {
  [BY_MODE]: BY_MODE,
  Red: CORAL,
  Orange: ORANGE,
  Yellow: YELLOW,
  Green: LIME,
  Teal: TEAL,
  Blue: BLUE,
  Violet: VIOLET,
  White: IVORY,
};

/** The kind of sphere that a tool makes: what the user has chosen, or else what it last made here, or what suits the table. */
export class SphereKind {
  readonly chosen: Partial<Traits> = {};
  private kept: { sceneId: number; traits: Traits } | null = null;

  constructor(
    private readonly state: Core['state'],
    private readonly usual: (status: Status) => Traits,
  ) {}

  /** Call with what has been made: in this scene, the kind then no longer follows the other spheres. */
  keep(traits: Traits): void {
    // A colour is only ever chosen, and can be taken back.
    const { color: _, ...plain } = traits;
    this.kept = { sceneId: this.state.current.scene.id, traits: plain };
  }

  on(status: Status): Traits {
    const { kept } = this;
    const { width, height } = status.settings.table;
    const isKept =
      kept?.sceneId === this.state.current.scene.id && 2 * kept.traits.radius <= Math.min(width, height);
    return { ...(isKept ? kept.traits : this.usual(status)), ...this.chosen };
  }

  addOptions(folder: Controls): void {
    const { chosen } = this;
    const trait = <Key extends keyof Traits>(key: Key): Binding<Traits[Key]> => ({
      read: ({ status }) => (status ? this.on(status)[key] : undefined),
      write: (value) => Object.assign(chosen, { [key]: value }),
    });
    const number = (
      label: string,
      key: 'radius' | 'mass' | 'restitution',
      { min = 0, max = 1 },
    ): Binding<number> => ({
      ...trait(key),
      write: async (value) => trait(key).write(check(between(min, max), value, label)),
    });
    folder.choice('Mode', MODES, trait('mode'));
    folder.number('Radius (m)', {
      slider: [0.05, 3],
      logarithmic: true,
      ...number('Radius (m)', 'radius', LIMITS.radius),
    });
    folder.number('Mass (kg)', {
      slider: [0.1, 1000],
      logarithmic: true,
      ...number('Mass (kg)', 'mass', LIMITS.mass),
    });
    const restitution = folder.number('Restitution', {
      slider: [0, 1],
      ...number('Restitution', 'restitution', {}),
    });
    folder.showWhile(({ status }) => status !== null && this.on(status).mode === 'inelastic', restitution);
    folder.choice<string>('Colour', COLORS, {
      read: () => chosen.color ?? BY_MODE,
      write: (color) => (color === BY_MODE ? delete chosen.color : trait('color').write(color)),
    });
  }
}
