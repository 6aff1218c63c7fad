// The form of an entry in a table of fields. Each kind of part has a table, and so have the settings.

import type { ColorInput } from './colors.ts';

/**
 * What a field says about its part.
 * - `trait`: what the part is made of. The tool that makes such parts offers the field.
 * - `detail`: set only once the part is on the table.
 * - `place`: where the part is. Several parts cannot be given one value.
 * - `motion`: changes as time runs.
 * - `total`: counted up during a run. A scene leaves out 0.
 */
export type FieldGroup = 'trait' | 'detail' | 'place' | 'motion' | 'total';

interface CommonSpec {
  /** The name of the field's control, without the unit. A field with no label has no control. */
  label?: string;
  tooltip?: string;
  /** `trait` unless given. */
  group?: FieldGroup;
  /** Whether the field has any effect on this part. Its control shows only then. Each table types `part` itself. */
  when?(part: never): boolean;
  /** CSV headings for a sphere's field beside its name and label, such as 'isfixed peg' for "Is fixed" and "Peg". */
  headings?: string;
  /** Input has to give the field. */
  required?: true;
  /** The field may be absent, and `null` removes it. */
  clearable?: true;
  /** While a part has no value, the table's field of the same name holds for it. */
  inherits?: true;
  /** Few scenes use the field, so files, links and drafts leave it out where it has its default. */
  sparse?: true;
}

export interface NumberSpec extends CommonSpec {
  type: 'number';
  default?: number;
  unit?: string;
  limits?: { min: number; max: number };
  /** A size is never negative, and its refusals say so. It is above 0 if its lower limit is. */
  isSize?: true;
  whole?: boolean;
  /** The number is a sphere's place in a scene, or its id in a world. The part goes where that sphere goes. */
  namesSphere?: true;
  /** The ends of a slider. A typed value may lie beyond them. */
  slider?: readonly [min: number, max: number];
  /** For a slider that spans several powers of ten. */
  logarithmic?: boolean;
}

export type FieldSpec =
  | NumberSpec
  | (CommonSpec & { type: 'boolean'; default: boolean })
  | (CommonSpec & { type: 'choice'; default?: string; options: readonly string[] })
  /** Any number of the options. `plural` is what a refusal calls them. */
  | (CommonSpec & { type: 'choices'; options: readonly string[]; plural: string })
  | (CommonSpec & { type: 'color' | 'text' })
  | (CommonSpec & { type: 'record'; default?: object; fields: Fields });

/** A table of fields by name, in the order in which files give them. */
export type Fields = Readonly<Record<string, FieldSpec>>;

type Presence = 'required' | 'defaulted' | 'clearable' | 'optional';

/** A field that holds a `Value`. The property `types` exists only for the compiler. */
export type Field<Value, Given extends Presence> = FieldSpec & { types?: [Value, Given] };

type ValueOf<Spec> = Spec extends { type: 'choices'; options: readonly (infer Option)[] }
  ? Option[]
  : Spec extends { options: readonly (infer Option)[] }
    ? Option
    : Spec extends { type: 'number' }
      ? number
      : Spec extends { type: 'boolean' }
        ? boolean
        : string;

type PresenceOf<Spec> = Spec extends { required: true }
  ? 'required'
  : Spec extends { default: unknown }
    ? 'defaulted'
    : Spec extends { clearable: true }
      ? 'clearable'
      : 'optional';

type NamesOf<Table, Given> = {
  [Name in keyof Table]: Table[Name] extends { types?: [unknown, Given] } ? Name : never;
}[keyof Table];

type AllValues<Table> = {
  [Name in keyof Table]: Table[Name] extends { types?: [infer Value, unknown] } ? Value : never;
};

/** What a table of fields describes, with every default filled in. */
export type Complete<Table> = Pick<AllValues<Table>, NamesOf<Table, 'required' | 'defaulted'>> &
  Partial<Pick<AllValues<Table>, NamesOf<Table, 'clearable' | 'optional'>>>;

/** Any of a table's fields, with `null` for those that can be cleared. */
export type Changes<Table> = {
  [Name in keyof Table]?:
    | (Name extends 'color' ? ColorInput : AllValues<Table>[Name])
    | (Name extends NamesOf<Table, 'clearable'> ? null : never);
};

/** An entry for a table of fields. */
export function field<const Spec extends FieldSpec>(spec: Spec): Field<ValueOf<Spec>, PresenceOf<Spec>> {
  return spec;
}

/** An entry that is an object with fields of its own. */
export function nested<Value, Given extends Presence>(
  fields: Fields,
  usual?: Value & object,
): Field<Value, Given> {
  return { type: 'record', fields, default: usual };
}

/** The name of a field's control, such as "Mass (kg)". */
export function labelOf(spec: FieldSpec): string {
  return 'unit' in spec ? `${spec.label} (${spec.unit})` : (spec.label ?? '');
}

/** The names of the fields in any of these groups. */
export function namesIn<Table extends Fields>(
  fields: Table,
  ...groups: FieldGroup[]
): (keyof Table & string)[] {
  return Object.keys(fields).filter((name) => groups.includes(fields[name].group ?? 'trait'));
}

/** The values of the fields that have a default. */
export function defaultsOf<Table extends Fields>(
  fields: Table,
): Readonly<Omit<Complete<Table>, NamesOf<Table, 'required'>>> {
  const entries = Object.entries(fields).flatMap(([name, spec]) =>
    'default' in spec && spec.default !== undefined ? [[name, spec.default]] : [],
  );
  return Object.fromEntries(entries);
}

/** Whether a file leaves this value of the field out. */
export function isOmitted(spec: FieldSpec | undefined, value: unknown): boolean {
  return spec?.sparse === true && 'default' in spec && Object.is(value, spec.default);
}

/** A copy of a part, without the values that a file leaves out. */
export function compact<Part extends object>(fields: Fields, part: Part): Part {
  const kept: Partial<Part> = {};
  for (const name in part) {
    const [spec, value] = [fields[name], part[name]];
    if (isOmitted(spec, value)) continue;
    kept[name] = spec?.type === 'record' && value ? compact(spec.fields, value) : value;
  }
  return kept as Part;
}
