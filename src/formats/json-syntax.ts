import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { SPHERE_FIELDS } from '../scene/spheres.ts';

/** Room for the most spheres with every field, and for a view. */
const MOST_OBJECTS = LIMITS.spheres + 100_000;
const MOST_VALUES = (Object.keys(SPHERE_FIELDS).length + 4) * LIMITS.spheres;
const MOST_FIELDS = 100_000;

/** A hint for each kind of text at which the JSON may go wrong. */
const HINTS: [found: RegExp, hint: string][] = [
  [/^\/[/*]/, 'JSON has no comments'],
  [/^['‘’“”„]/, 'JSON takes only straight double quotes'],
  [/^[\u00a0\u202f]/, 'that is a no-break space'],
  [/^[−–]/, 'JSON takes only the plain minus, -'],
  [/^-?(?:NaN|Infinity)/, 'a number must be finite'],
  [/^\w+\s*:/, 'expected a field name in double quotes'],
];

function faultOf(text: string, name: string, offset: number, length: number): string {
  if (offset === text.length || (name.startsWith('UnexpectedEnd') && offset + length === text.length))
    return 'the JSON is cut short';
  const found = text.slice(offset, offset + 16).replace(/(?<=.)[\r\n].*/s, '');
  if (/^[\]}]/.test(found) && text.slice(0, offset).trimEnd().endsWith(','))
    return `not valid JSON: no comma may come before ${found[0]}`;
  const hint = HINTS.find(([pattern]) => pattern.test(found))?.[1];
  return `not valid JSON: ${hint ?? name.replace(/\B[A-Z]/g, ' $&').toLowerCase()}, at ${describeValue(found)}`;
}

/**
 * Throws, with the line and column, unless the text is JSON within the limits that gives no field twice.
 * JSON.parse names no place in some engines, and would build any number of values before they were counted.
 */
export function checkJson(json: string): void {
  // The parser takes 32 bytes for each space of a run.
  const text = json.replace(/ {200} */g, ' ');
  /** The fields so far, of each object or list that is open. */
  const open: Set<string>[] = [];
  let [objects, values] = [0, 0];
  const fail = (line: number, column: number, cause: string): never => {
    throw new CaromError(`line ${line + 1}, column ${column + 1}: ${cause}`);
  };
  const begin = (_offset: number, _length: number, line: number, column: number): void => {
    if (open.length > LIMITS.nesting)
      fail(line, column, `a scene must nest at most ${LIMITS.nesting} levels deep`);
    if (++objects > MOST_OBJECTS) fail(line, column, `spheres must number at most ${LIMITS.spheres}`);
    open.push(new Set());
  };
  const visitor: JSONVisitor = {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty(name, _offset, _length, line, column): void {
      const fields = open[open.length - 1];
      if (fields.has(name)) fail(line, column, `the field ${describeValue(name)} is given twice`);
      if (fields.add(name).size > MOST_FIELDS)
        fail(line, column, 'the JSON holds more fields than a scene can');
    },
    onLiteralValue(_value, _offset, _length, line, column): void {
      if (++values + objects > MOST_VALUES) fail(line, column, 'the JSON holds more values than a scene can');
    },
    onError: (code, offset, length, line, column) =>
      fail(line, column, faultOf(text, printParseErrorCode(code), offset, length)),
  };
  visit(text, visitor, { disallowComments: true });
}
