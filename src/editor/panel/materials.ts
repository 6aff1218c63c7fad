import type { Controller } from 'lil-gui';
import { BODIES, MATERIALS, nameAmong, SPHERE_MATERIALS } from '../../scene/materials.ts';
import { isFree } from '../../scene/spheres.ts';
import type { SourceSphere } from '../../scene/types.ts';
import { type Condition, untilNextScene } from '../fields/controls.ts';
import type { PartFields } from '../fields/part-fields.ts';
import { clothHolds, type EditorState, usesSpin } from '../state/state.ts';

// The rows for friction and spin. A choice by name comes first, and its numbers show only where they have an effect.

const CUSTOM = 'Custom';

/** How a choice by name reads and writes a part. */
interface Naming<Part> {
  tooltip: string;
  /** The part as it is compared with the sets; undefined if the choice is not for this part. */
  valuesOf?(part: Part, state: EditorState): object | undefined;
  changesFor?(values: object, part: Part): object;
}

/** Adds a choice among named sets of values for some fields. Any other values read as Custom. */
export function addNamedChoice<Part extends object, Changes>(
  fields: PartFields<Part, Changes>,
  label: string,
  sets: Record<string, object>,
  { tooltip, valuesOf = (part) => part, changesFor = (values) => values }: Naming<Part>,
): Controller {
  const binding = fields.bind<string>({
    read(part, state) {
      const values = valuesOf(part, state);
      return values && (nameAmong(sets, values) ?? CUSTOM);
    },
    write: (name, part) => changesFor(sets[name], part) as Changes,
  });
  const isMixed: Condition = (state) => {
    const set = sets[binding.read(state) ?? CUSTOM] ?? Object.assign({}, ...Object.values(sets));
    return (
      binding.isMixed?.(state) === true ||
      Object.keys(set).some((name) => fields.parts.differIn?.(name, state))
    );
  };
  return fields.folder.choice(label, Object.keys(sets), { ...binding, isMixed, tooltip });
}

/** Whether the scene has, or has had, friction or spin, or whether these parts are about to bring some. */
function spinMatters<Part extends { contactFriction?: number }, Changes>({
  parts,
}: PartFields<Part, Changes>): Condition {
  return untilNextScene(
    (state) => usesSpin(state) || parts.list(state).some(({ contactFriction }) => contactFriction),
  );
}

/** A sphere's material and body, each with the numbers that it sets. A magnet stays one, whatever it is made of. */
export function addSphereMaterial<Part extends SourceSphere & { fixed?: boolean }, Changes>(
  fields: PartFields<Part, Changes>,
): void {
  const { folder, parts } = fields;
  const isMagnet = ({ mode }: Part): boolean => mode === 'magnetic';
  addNamedChoice(fields, 'Material', SPHERE_MATERIALS, {
    tooltip: 'Sets how it bounces and grips. Two spheres grip only if neither is smooth.',
    valuesOf: (sphere) => (isMagnet(sphere) ? { ...sphere, mode: 'inelastic' } : sphere),
    changesFor: (values, sphere) => (isMagnet(sphere) ? { ...values, mode: sphere.mode } : values),
  });
  fields.add('restitution');
  folder.showWhile(spinMatters(fields), fields.add('contactFriction'));
  const body = addNamedChoice(fields, 'Body', BODIES, {
    tooltip: 'The more of its mass is near the rim, the harder it is to spin.',
    valuesOf: (sphere) => (isFree(sphere) ? sphere : undefined),
  });
  const isHollow = untilNextScene((state) =>
    parts.list(state).some(({ inertia }) => inertia !== BODIES.Solid.inertia),
  );
  const matters = spinMatters(fields);
  folder.showWhile((state) => matters(state) || isHollow(state), body);
  folder.showWhile(isHollow, fields.add('inertia'));
}

/** Spin about the level axes counts only on a cloth with hold. */
export function addSpin<Part extends SourceSphere, Changes>(fields: PartFields<Part, Changes>): void {
  const { folder } = fields;
  folder.showWhile(spinMatters(fields), fields.add('spin'));
  folder.showWhile(clothHolds, fields.add('spinX'), fields.add('spinY'));
}

/** The material of walls or of the rails, with its numbers. A wall has the table's where it has none of its own. */
export function addSurfaceMaterial<Part extends { restitution?: number; contactFriction?: number }, Changes>(
  fields: PartFields<Part, Changes>,
  label: string,
): void {
  addNamedChoice(fields, label, MATERIALS, {
    tooltip: 'Sets the bounce and the grip, for every sphere that touches.',
    valuesOf: (part, { status }) => ({ ...status?.settings.table, ...part }),
  });
  fields.add('restitution');
  fields.folder.showWhile(spinMatters(fields), fields.add('contactFriction'));
}
