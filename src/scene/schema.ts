import * as v from 'valibot';
import { CaromError, describeValue } from './error.ts';
import type { FieldSpec, Fields, NumberSpec } from './field.ts';
import { LIMITS } from './limits.ts';

// Each message is the rule alone; `check` puts the field before it and the value after it.

type NumberSchema = v.GenericSchema<number>;

const FINITE_RULE = 'must be a finite number';
const WHOLE_RULE = 'must be a whole number';
const COLOR_RULE = 'must be a colour like "#4ea8ff"';

export const finiteSchema: NumberSchema = v.pipe(v.number(FINITE_RULE), v.finite(FINITE_RULE));
export const wholeSchema: NumberSchema = v.pipe(v.number(WHOLE_RULE), v.safeInteger(WHOLE_RULE));

function brief(limit: number): string {
  const size = Math.abs(limit);
  return size >= 1e5 || (size > 0 && size < 1e-3) ? limit.toExponential().replace('+', '') : String(limit);
}

export function between(min: number, max: number, base = finiteSchema): NumberSchema {
  const rule = `must be from ${brief(min)} to ${brief(max)}`;
  return v.pipe(base, v.minValue(min, rule), v.maxValue(max, rule));
}

export function notNegative(base = finiteSchema): NumberSchema {
  return v.pipe(base, v.minValue(0, 'must be 0 or more'));
}

export function oneOf<const Options extends readonly string[]>(
  options: Options,
): v.GenericSchema<Options[number]> {
  return v.picklist(options, `must be one of ${options.map((option) => `"${option}"`).join(', ')}`);
}

function isRecord(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export const anyRecord = v.custom<Record<string, unknown>>(isRecord, 'must be an object');

/** An object with these fields and no others. A list is not one. */
export function record<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> {
  const fields = v.strictObject(entries);
  return v.lazy((value) => (isRecord(value) ? fields : v.never('must be an object')));
}

export const yesOrNo: v.GenericSchema<boolean> = v.boolean('must be true or false');
export const textSchema = v.string('must be text');
export const durationSchema = notNegative();
export const speedSchema = between(-LIMITS.speed, LIMITS.speed);
export const vectorSchema = record({ x: finiteSchema, y: finiteSchema });
export const velocitySchema = record({ x: speedSchema, y: speedSchema });
export const energySchema = between(0, LIMITS.energy);

const colorSchema = v.pipe(v.string(COLOR_RULE), v.regex(/^#[0-9a-f]{6}$/i, COLOR_RULE), v.toLowerCase());
const labelSchema = v.pipe(
  textSchema,
  v.check(
    // A character may take two of a string's units.
    (value) => value.length <= 2 * LIMITS.label && [...value].length <= LIMITS.label,
    `must be at most ${LIMITS.label} characters long`,
  ),
);

function numberSchema({ limits, isSize, whole }: NumberSpec): NumberSchema {
  const any = whole ? wholeSchema : finiteSchema;
  if (isSize && limits && limits.min > 0) {
    return v.pipe(
      any,
      v.gtValue(0, 'must be greater than 0'),
      v.minValue(limits.min, `must be at least ${brief(limits.min)}`),
      v.maxValue(limits.max, `must be at most ${brief(limits.max)}`),
    );
  }
  const base = isSize ? notNegative(any) : any;
  return limits ? between(limits.min, limits.max, base) : base;
}

/** The values that a field can hold. */
export function valueSchema(spec: FieldSpec): v.GenericSchema {
  switch (spec.type) {
    case 'number':
      return numberSchema(spec);
    case 'boolean':
      return yesOrNo;
    case 'choice':
      return oneOf(spec.options);
    case 'choices':
      return v.pipe(
        v.array(oneOf(spec.options), `must be a list of ${spec.plural}`),
        v.transform((chosen) => spec.options.filter((option) => chosen.includes(option))),
      );
    case 'color':
      return colorSchema;
    case 'text':
      return labelSchema;
    case 'record':
      return record(entriesOf(spec.fields, 'new'));
  }
}

/** A schema for each field of a table. Only a new thing has to give the required fields. */
export function entriesOf(fields: Fields, use: 'new' | 'changes'): v.ObjectEntries {
  const entries = Object.entries(fields).map(([name, spec]) => {
    const value = valueSchema(spec);
    if (spec.required && use === 'new') return [name, value];
    return [name, spec.clearable ? v.nullish(value) : v.optional(value)];
  });
  return Object.fromEntries(entries);
}

/** The schemas of a new part and of changes to one. `ignored` names what a world reports beside the fields. */
export function partSchemas<Given>(
  fields: Fields,
  ignored: string[],
): Record<'new' | 'changes', v.GenericSchema<unknown, Given>> {
  const others = v.entriesFromList(ignored, v.optional(v.unknown()));
  const schemaFor = (use: 'new' | 'changes') =>
    record({ ...entriesOf(fields, use), ...others }) as v.GenericSchema<unknown, Given>;
  return { new: schemaFor('new'), changes: schemaFor('changes') };
}

/** Joins the parts of a field's name; the top level of a scene has none. */
export function fieldName(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('.');
}

function explain(issue: v.BaseIssue<unknown>, owner: string): string {
  const keys = issue.path?.map((item) => String(item.key).slice(0, 60)) ?? [];
  const field = fieldName(owner, ...keys) || 'the scene';
  if (issue.type !== 'strict_object') return `${field} ${issue.message}, got ${describeValue(issue.input)}`;
  return issue.expected === 'never' ? `${field} is not a known field` : `${field} is required`;
}

/** The value as the schema reads it, or a CaromError about the field called `owner`. */
export function check<Output>(
  schema: v.GenericSchema<unknown, Output>,
  value: unknown,
  owner: string,
): Output {
  const result = v.safeParse(schema, value, { abortPipeEarly: true });
  if (result.success) return result.output;
  // A misspelt field comes first, since it is often the reason that a required one is missing.
  const issue = result.issues.find(({ expected }) => expected === 'never') ?? result.issues[0];
  throw new CaromError(explain(issue, owner));
}
