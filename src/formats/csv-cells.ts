import { CaromError, describeValue } from '../scene/error.ts';
import type { Column } from './csv-header.ts';
import { type NumberReader, splitNumeral } from './numbers.ts';
import { findUnit, isSameUnit, SI, unitRule } from './units.ts';

/** With the words that spreadsheets in other languages write. */
const YES = /^(?:true|yes|[tyx✓✔]|on|1(?:[.,]0+)?|wahr|ja|vrai|oui|verdadero|verdadeiro|vero|s[iíì]|waar)$/;
const NO = /^(?:false|no|[fn]|off|0(?:[.,]0+)?|falsch|nein|faux|non|falso|onwaar|nee)$/;
/** How tools write that a sphere has no mode, colour, cluster or direction. */
const NONE = /^(?:[-–—]|none|null|nan|n\/?a)$/;

function readNumber(cell: string, column: Column, numbers: NumberReader, place: () => string): number {
  const { field, quantity } = column;
  const numeral = splitNumeral(cell);
  const own = numeral?.unit ? findUnit(numeral.unit, quantity) : undefined;
  if (!numeral || (numeral.unit && !own)) {
    const hasUnit = numeral && quantity !== 'none' && /^\p{L}[\p{L}/]*$/u.test(numeral.unit);
    const rule = `${field} must be a number, got ${describeValue(cell)}`;
    throw new CaromError(
      `${place()}: ${hasUnit ? `${unitRule(field, quantity, numeral.unit)} in ${describeValue(cell)}` : rule}`,
    );
  }
  if (own && column.unit && !isSameUnit(own, column.unit)) {
    throw new CaromError(`${place()}: the unit of ${describeValue(cell)} is not the header's`);
  }
  const { power, times, over } = own ?? column.unit ?? SI;
  return (numbers.value(numeral, power, place) * times) / (column.isDiameter ? 2 * over : over);
}

/** A filled cell as its field's value, in SI units. A word that means nothing is left for validation to refuse. */
export function readCell(cell: string, column: Column, numbers: NumberReader, place: () => string): unknown {
  const { spec } = column;
  const mayBeNone = spec.type !== 'number' || spec.clearable || column.field === 'angle';
  if (!mayBeNone) return readNumber(cell, column, numbers, place);
  const word = cell.toLowerCase();
  if (spec.type === 'boolean') return YES.test(word) || (NO.test(word) ? false : cell);
  const option = spec.type === 'choice' && spec.options.find((each) => each.toLowerCase() === word);
  if (option) return option;
  if (NONE.test(word)) return undefined;
  if (spec.type === 'number') return readNumber(cell, column, numbers, place);
  return spec.type === 'color' ? cell : word;
}

/**
 * What a spreadsheet would run, full-width signs included, or a reader trim. Apostrophes in front are passed
 * over, so that text which looks guarded already gets one more, and reads back as it was.
 */
const NEEDS_GUARD = /^'*[\s\x85=+\-@＝＋－＠]|[\s\x85]$/;
/** Semicolons and tabs too, since a spreadsheet may split at those. */
const NEEDS_QUOTES = /[",;\t\r\n\x85\u2028\u2029]|\s$/;

/** Text as a cell, with an apostrophe before it where it would not stay as it is. */
export function cellOfText(text: string): string {
  // A file with a NUL in it is not taken for text.
  const plain = text.replaceAll('\0', '\ufffd');
  const guarded = NEEDS_GUARD.test(plain) ? `'${plain}` : plain;
  return NEEDS_QUOTES.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** The text of a cell whose quotes have been taken off. ="007" is a spreadsheet's way to keep text. */
export function textOfCell(cell: string): string {
  if (cell.startsWith("'") && NEEDS_GUARD.test(cell.slice(1))) return cell.slice(1);
  return cell.trim().replace(/^="([^"]*)"$/, '$1');
}
