import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';

// JSON.parse words its errors differently in every engine, often with no place, and takes any depth and
// any number of values. This pass goes first, and builds nothing.

/** Room for the most spheres with every field, and for a view. */
const MOST_OBJECTS = LIMITS.spheres + 100_000;
const MOST_VALUES = 16 * LIMITS.spheres;
const MOST_FIELDS = 100_000;

const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these in text.
const PLAIN_TEXT = /[^"\\\x00-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;

const HINTS: [found: RegExp, hint: string][] = [
  [/^\/[/*]/, 'JSON has no comments'],
  [/^['‘’“”„]/, 'JSON takes only straight double quotes'],
  [/^[\u00a0\u202f]/, 'that is a no-break space'],
  [/^[−–]/, 'JSON takes only the plain minus, -'],
];

class Scanner {
  private at = 0;
  private objects = 0;
  private values = 0;
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  scan(): void {
    this.value(0);
    if (this.next() !== undefined) this.expected('the end of the file');
  }

  private fail(cause: string): never {
    let [line, lineStart] = [1, 0];
    for (let index = 0; index < this.at; index++) {
      const code = this.text.charCodeAt(index);
      if (code !== 10 && (code !== 13 || this.text.charCodeAt(index + 1) === 10)) continue;
      line++;
      lineStart = index + 1;
    }
    throw new CaromError(`line ${line}, column ${this.at - lineStart + 1}: ${cause}`);
  }

  private expected(what: string): never {
    if (this.at >= this.text.length) this.fail(`the JSON is cut short: expected ${what}`);
    const found = this.text.slice(this.at, this.at + 16).replace(/(?<=.)[\r\n].*/s, '');
    const hint = HINTS.find(([pattern]) => pattern.test(found));
    this.fail(`not valid JSON: expected ${what}, got ${describeValue(found)}${hint ? ` (${hint[1]})` : ''}`);
  }

  /** Skips white space, and returns the character after it. */
  private next(): string | undefined {
    let code = this.text.charCodeAt(this.at);
    while (code === 32 || code === 10 || code === 13 || code === 9) code = this.text.charCodeAt(++this.at);
    return this.text[this.at];
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private string(): void {
    this.at++;
    do this.skip(PLAIN_TEXT);
    while (this.text[this.at] === '\\' && this.skip(ESCAPE));
    if (this.text[this.at] === '\\') this.expected('an escape like \\n or \\\\');
    if (this.text[this.at] !== '"') this.expected('a closing quote');
    this.at++;
  }

  private fieldName(seen: Set<string>): void {
    if (this.next() !== '"') this.expected('a field name in double quotes');
    const start = this.at;
    this.string();
    const name = this.text.slice(start + 1, this.at - 1);
    if (seen.has(name)) {
      this.at = start;
      this.fail(`the field ${describeValue(name)} is given twice`);
    }
    if (seen.add(name).size > MOST_FIELDS) this.fail('the JSON holds more fields than a scene can');
    if (this.next() !== ':') this.expected('a colon');
    this.at++;
  }

  private value(depth: number): void {
    if (++this.values > MOST_VALUES) this.fail('the JSON holds more values than a scene can');
    const first = this.next();
    if (first === '{' || first === '[') this.members(first === '{' ? '}' : ']', depth);
    else if (first === '"') this.string();
    else if (!this.skip(SCALAR)) this.expected('a value');
  }

  private members(close: string, depth: number): void {
    if (depth > LIMITS.nesting) this.fail(`a scene must nest at most ${LIMITS.nesting} levels deep`);
    if (++this.objects > MOST_OBJECTS) this.fail(`spheres must number at most ${LIMITS.spheres}`);
    const seen = close === '}' ? new Set<string>() : undefined;
    this.at++;
    while (this.next() !== close) {
      if (seen) this.fieldName(seen);
      this.value(depth + 1);
      if (this.next() === close) break;
      if (this.text[this.at] !== ',') this.expected(`a comma or ${close}`);
      this.at++;
      if (this.next() === close) this.fail(`not valid JSON: no comma may come before ${close}`);
    }
    this.at++;
  }
}

/** Throws, with the line and column, unless the text is JSON within the limits that gives no field twice. */
export function checkJson(text: string): void {
  new Scanner(text).scan();
}
