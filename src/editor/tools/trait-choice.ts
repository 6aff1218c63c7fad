import { BLUE, CORAL, IVORY, LIME, ORANGE, TEAL, VIOLET, YELLOW } from '../../presets/colors.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { SOURCE_SPHERE_FIELDS } from '../../scene/spheres.ts';
import type { SourceSphere, Traits } from '../../scene/types.ts';
import { DEFAULT_SOURCE_SPHERE } from '../../scene/zones.ts';
import type { Controls } from '../fields/controls.ts';
import { onePart, PartFields } from '../fields/part-fields.ts';
import { addSphereMaterial } from '../panel/materials.ts';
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

/** The traits of the spheres that a tool makes: what the user has chosen, or else what the tool last made here, or what suits the table. */
export class TraitChoice {
  readonly chosen: Partial<Traits> = {};
  private kept: { sceneId: number; traits: Traits } | null = null;

  constructor(
    private readonly state: Core['state'],
    private readonly usual: (status: Status) => Traits,
  ) {}

  /** Notes what the tool has made. In this scene, its traits then no longer follow the other spheres. */
  keep(traits: Traits): void {
    // A colour is only ever chosen, and can be taken back.
    const { color: _, ...plain } = traits;
    this.kept = { sceneId: this.state.current.scene.id, traits: plain };
  }

  /** Undefined until there is a scene. */
  get traits(): Traits | undefined {
    const { status } = this.state.current;
    return status ? this.on(status) : undefined;
  }

  private on(status: Status): Traits {
    const { kept } = this;
    const { width, height } = status.settings.table;
    const isKept =
      kept?.sceneId === this.state.current.scene.id && 2 * kept.traits.radius <= Math.min(width, height);
    return { ...(isKept ? kept.traits : this.usual(status)), ...this.chosen };
  }

  addOptions(folder: Controls): void {
    const { chosen } = this;
    const next = onePart<SourceSphere, Partial<Traits>>(
      this.state,
      (status) => ({ ...DEFAULT_SOURCE_SPHERE, ...this.on(status) }),
      (changes) => Object.assign(chosen, changes),
    );
    const fields = new PartFields(folder, SOURCE_SPHERE_FIELDS, next);
    for (const name of ['mode', 'radius', 'mass'] as const) fields.add(name);
    addSphereMaterial(fields);
    fields.addRest('trait');
    folder.choice<string>('Colour', COLORS, {
      read: () => chosen.color ?? BY_MODE,
      write: (color) => (color === BY_MODE ? delete chosen.color : Object.assign(chosen, { color })),
    });
  }
}
