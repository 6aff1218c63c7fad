import { CaromError, describeValue } from '../scene/error.ts';

export type Warn = (message: string) => void;
export type Mark = '.' | ',';

/** The shortest text that reads back to the same bits. */
export function writeNumber(value: number): string {
  return Object.is(value, -0) ? '-0' : String(value);
}

/** Zero for a value that is only the rounding error of sums of the size `scale`. */
export function withoutNoise(value: number, scale: number): number {
  return Math.abs(value) < scale * 1e-11 ? 0 : value;
}

/** A number as someone wrote it, taken apart. */
export interface Numeral {
  /** The digits with their sign, a decimal point and no grouping. */
  digits: string;
  exponent: number;
  /** What follows the number. */
  unit: string;
  /** The decimal mark, if the spelling leaves no doubt of it. */
  mark?: Mark;
  /** The mark in 1.234 or 1,234, which may as well group thousands. `digits` takes it as the decimal mark. */
  doubtful?: Mark;
}

/** Keeps the patterns below quick, whatever a cell holds. */
const LONGEST_NUMERAL = 400;
const PLAIN = /^-?\d+(?:\.\d+)?$/;
const PARTS =
  /^([+-]?) ?([\d.,](?:[\d.,' ]*[\d.,])?)(?:(?:e| ?[x×·*] ?10\^)([+-]?\d{1,4}))? ?([^\d.,+-].*)?$/i;
const DOUBTFUL = /^-?[1-9]\d{0,2}([.,])\d{3}$/;
const UNGROUPED = /^(\d*)(?:([.,])(\d*))?$/;
/** Groups of two are India's. */
const GROUPED = /^([1-9]\d{0,2}([.,' ])(?:(?:\d{3}\2)*|(?:\d{2},)+)\d{3})(?:(?!\2)([.,])(\d*))?$/;

/** Undoes what word processors and spreadsheets do to signs and spaces. */
function plainSigns(text: string): string {
  return text
    .replace(/[−–—‐‑‒﹣－]/g, '-')
    .replace(/[’ʼ]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/^\(([\d.].*)\)$/, '-$1');
}

/** Takes a number apart; undefined when the text is not one. */
export function splitNumeral(text: string): Numeral | undefined {
  if (text.length > LONGEST_NUMERAL) return undefined;
  if (PLAIN.test(text)) {
    if (DOUBTFUL.test(text)) return { digits: text, exponent: 0, unit: '', doubtful: '.' };
    return { digits: text, exponent: 0, unit: '', mark: text.includes('.') ? '.' : undefined };
  }
  const parts = PARTS.exec(plainSigns(text));
  if (!parts || !/\d/.test(parts[2])) return undefined;
  const [, sign, body, power, unit = ''] = parts;
  const exponent = Number(power ?? 0);
  const ungrouped = UNGROUPED.exec(body);
  if (ungrouped) {
    const digits = `${sign}${ungrouped[1]}.${ungrouped[3] ?? ''}`;
    const mark = ungrouped[2] as Mark | undefined;
    const isDoubtful = power === undefined && DOUBTFUL.test(body);
    return isDoubtful ? { digits, exponent, unit, doubtful: mark } : { digits, exponent, unit, mark };
  }
  const grouped = GROUPED.exec(body);
  if (!grouped) return undefined;
  const [, whole, grouping, decimal, fraction = ''] = grouped;
  const mark = (decimal ?? { '.': ',', ',': '.' }[grouping]) as Mark | undefined;
  return { digits: `${sign}${whole.replace(/\D/g, '')}.${fraction}`, exponent, unit, mark };
}

export function isNumber(text: string): boolean {
  return splitNumeral(text)?.unit === '';
}

const MARK_NAMES = { '.': 'point', ',': 'comma' };

/** Settles numbers like 1.234 and 1,234 by how the rest of the file writes its decimals. */
export class NumberReader {
  private marks: Set<Mark> | undefined;
  private hasWarned = false;

  /** `texts` goes through the file's numbers, at most once. `usual` is the decimal mark if none of them shows it. */
  constructor(
    private readonly texts: () => Iterable<string>,
    private readonly usual: Mark,
    private readonly warn: Warn,
  ) {}

  /** For a number that only puts rows in order, and so is never worth a message. */
  likelyValue({ digits, exponent, doubtful }: Numeral): number {
    return Number(`${doubtful && !this.isDecimal(doubtful) ? digits.replace('.', '') : digits}e${exponent}`);
  }

  /** The numeral's value times 10 to the `power`, rounded once. `place` names it in messages. */
  value(numeral: Numeral, power: number, place: () => string): number {
    const { doubtful } = numeral;
    const digits = doubtful ? this.settle(numeral.digits, doubtful, place) : numeral.digits;
    const exponent = numeral.exponent + power;
    return Number(exponent === 0 ? digits : `${digits}e${exponent}`);
  }

  private survey(): Set<Mark> {
    if (this.marks) return this.marks;
    this.marks = new Set();
    for (const text of this.texts()) {
      const mark = splitNumeral(text)?.mark;
      if (mark && this.marks.add(mark).size === 2) break;
    }
    return this.marks;
  }

  private isDecimal(mark: Mark): boolean {
    const marks = this.survey();
    return marks.size === 0 ? mark === this.usual : marks.size === 1 && marks.has(mark);
  }

  private settle(digits: string, mark: Mark, place: () => string): string {
    if (this.isDecimal(mark)) return digits;
    const { size } = this.survey();
    const whole = digits.replace('.', '');
    if (size === 1 && this.hasWarned) return whole;
    const written = describeValue(digits.replace('.', mark));
    if (size !== 1) {
      throw new CaromError(
        `${place()}: ${written} is ambiguous, since its ${MARK_NAMES[mark]} may mark decimals or thousands: ` +
          `write ${digits.replace('.', mark)}0 or ${whole}`,
      );
    }
    this.hasWarned = true;
    const decimal = MARK_NAMES[mark === '.' ? ',' : '.'];
    this.warn(
      `Read ${written} (${place()}) as ${whole}, since the file's other numbers have a decimal ${decimal}.`,
    );
    return whole;
  }
}
