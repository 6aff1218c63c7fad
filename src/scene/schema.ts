import * as v from 'valibot';
import { brokenRule, fieldName, isRecord } from './check-fields.ts';
import { CaromError, describeValue } from './error.ts';
import type { FieldSpec, Fields } from './field.ts';
import { LIMITS } from './limits.ts';

// Schemas for input that has no table of fields. A message is the rule alone: `check` adds the name and the value.

/** The values that such a field could hold. */
export function schemaOf<Value = number>(spec: FieldSpec): v.GenericSchema<Value> {
  return v.custom<Value>(
    (value) => brokenRule(spec, value) === undefined,
    ({ input }) => brokenRule(spec, input) ?? '',
  );
}

export function between(min: number, max: number): v.GenericSchema<number> {
  return schemaOf({ type: 'number', limits: { min, max } });
}

export function oneOf<const Option extends string>(options: readonly Option[]): v.GenericSchema<Option> {
  return schemaOf<Option>({ type: 'choice', options });
}

/** An object with these fields and no others. A list is not one. */
export function record<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> {
  const fields = v.strictObject(entries);
  return v.lazy((value) => (isRecord(value) ? fields : v.never('must be an object')));
}

/** An object with any of a table's fields. */
export function partialOf(fields: Fields): v.GenericSchema {
  const entries = Object.entries(fields).map(([name, spec]) => [
    name,
    v.optional(spec.type === 'record' ? partialOf(spec.fields) : schemaOf(spec)),
  ]);
  return record(Object.fromEntries(entries));
}

export const yesOrNo = schemaOf<boolean>({ type: 'boolean', default: false });
export const finiteSchema = schemaOf({ type: 'number' });
export const durationSchema = schemaOf({ type: 'number', isSize: true });
export const speedSchema = between(-LIMITS.speed, LIMITS.speed);
export const energySchema = between(0, LIMITS.energy);
export const vectorSchema = record({ x: finiteSchema, y: finiteSchema });
export const velocitySchema = record({ x: speedSchema, y: speedSchema });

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
