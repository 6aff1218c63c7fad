// Checks input against a table of fields. A scene may hold millions of spheres, so one pass checks and copies each.
import { readColor } from './colors.ts';
import { CaromError, describeValue } from './error.ts';
import type { FieldSpec, Fields, NumberSpec } from './field.ts';
import { LIMITS } from './limits.ts';

export type Values = Record<string, unknown>;

export function isRecord(value: unknown): value is Values {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** Joins the parts of a field's name; the top level of a scene has none. */
export function fieldName(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('.');
}

function brief(limit: number): string {
  const size = Math.abs(limit);
  return size >= 1e5 || (size > 0 && size < 1e-3) ? limit.toExponential().replace('+', '') : String(limit);
}

function brokenNumberRule({ limits, isSize, whole }: NumberSpec, value: unknown): string | undefined {
  if (whole && !Number.isSafeInteger(value)) return 'must be a whole number';
  if (typeof value !== 'number' || !Number.isFinite(value)) return 'must be a finite number';
  if (isSize && limits && limits.min > 0) {
    if (value <= 0) return 'must be greater than 0';
    if (value < limits.min) return `must be at least ${brief(limits.min)}`;
    if (value > limits.max) return `must be at most ${brief(limits.max)}`;
  }
  if (isSize && value < 0) return 'must be 0 or more';
  if (limits && (value < limits.min || value > limits.max))
    return `must be from ${brief(limits.min)} to ${brief(limits.max)}`;
  return undefined;
}

function brokenTextRule(value: unknown): string | undefined {
  if (typeof value !== 'string') return 'must be text';
  // A character may take two of a string's units.
  const fits = value.length <= 2 * LIMITS.label && [...value].length <= LIMITS.label;
  return fits ? undefined : `must be at most ${LIMITS.label} characters long`;
}

/** The rule of its field that a value breaks, if any. The contents of a list or an object are not looked at. */
export function brokenRule(spec: FieldSpec, value: unknown): string | undefined {
  switch (spec.type) {
    case 'number':
      return brokenNumberRule(spec, value);
    case 'boolean':
      return typeof value === 'boolean' ? undefined : 'must be true or false';
    case 'choice':
      if (spec.options.includes(value as string)) return undefined;
      return `must be one of ${spec.options.map((option) => `"${option}"`).join(', ')}`;
    case 'choices':
      return Array.isArray(value) ? undefined : `must be a list of ${spec.plural}`;
    case 'color':
      return readColor(value) ? undefined : 'must be a colour like "tomato", "#4ea8ff" or 0x4ea8ff';
    case 'text':
      return brokenTextRule(value);
    case 'record':
      return isRecord(value) ? undefined : 'must be an object';
  }
}

/** Throws if a value breaks a rule of its field, which the error calls `owner.name`. */
export function checkValue(spec: FieldSpec, value: unknown, owner: string, name = ''): void {
  const rule = brokenRule(spec, value);
  if (rule)
    throw new CaromError(`${fieldName(owner, name) || 'the scene'} ${rule}, got ${describeValue(value)}`);
}

/** A value as a scene keeps it, or undefined for one that leaves its field out. */
function readValue(spec: FieldSpec, value: unknown, before: unknown, owner: string, name: string): unknown {
  if (value === null && spec.clearable) return undefined;
  checkValue(spec, value, owner, name);
  switch (spec.type) {
    case 'record':
      return applyFields(spec.fields, before ?? {}, value, fieldName(owner, name));
    case 'choices': {
      const chosen = value as unknown[];
      for (const [index, item] of chosen.entries())
        checkValue({ type: 'choice', options: spec.options }, item, fieldName(owner, name), String(index));
      return chosen.length > 0 ? spec.options.filter((option) => chosen.includes(option)) : undefined;
    }
    case 'color':
      return readColor(value);
    default:
      return value === '' || (value === 0 && spec.group === 'total') ? undefined : value;
  }
}

export interface ApplyOptions {
  /** New input has to give the required fields. */
  isNew?: boolean;
  /** Names that input may have beside its fields. */
  ignored?: readonly string[];
}

/** A copy of `base` with the fields that `input` gives. Bad input throws a CaromError, which calls it `owner`. */
export function applyFields<Result extends object>(
  fields: Fields,
  base: Partial<Result>,
  input: unknown,
  owner: string,
  { isNew, ignored }: ApplyOptions = {},
): Result {
  checkValue({ type: 'record', fields }, input, owner);
  const given = input as Values;
  // A misspelt field comes first, since it is often the reason that a required one is missing.
  for (const name in given) {
    if (!Object.hasOwn(fields, name) && !ignored?.includes(name))
      throw new CaromError(`${fieldName(owner, name.slice(0, 60))} is not a known field`);
  }
  const result: Values = { ...base };
  for (const name in fields) {
    const spec = fields[name];
    const raw = given[name];
    if (raw === undefined) {
      if (!(isNew && spec.required)) continue;
      if (!(name in given)) throw new CaromError(`${fieldName(owner, name)} is required`);
    }
    const value = readValue(spec, raw, spec.type === 'record' ? result[name] : undefined, owner, name);
    if (value === undefined) delete result[name];
    else result[name] = value;
  }
  return result as Result;
}
