// The rows among the data that are no spheres: comments, and totals and statistics.
import type { Row } from './csv-rows.ts';
import { isNumber } from './numbers.ts';

function labelled(words: string): RegExp {
  return new RegExp(String.raw`^(?:${words})(?: values?)?\.?(?: ?[([].*[)\]])? ?:?$`, 'i');
}

const SUMMARY = labelled(
  '(?:grand |sub)?totals?|sum|count|average|avg|mean|median|minimum|maximum|var(?:iance)?|' +
    String.raw`std|st(?:andar)?d?[. _-]{0,2}(?:dev(?:iation)?|err(?:or)?)(?:\.?[ps])?|s\.?d|sem|σ|` +
    'summe|gesamt|anzahl|mittelwert|standardabweichung|stabw|somme|moyenne|médiane|écart[ -]type',
);
/** "Min" and "Max" may be the names of spheres, so the neighbouring rows decide. */
const EXTREME = labelled('min|max');
const FOLLOWER = labelled(String.raw`min|max|n|se|range|mode|rms|q[13]|iqr|\d\d?%`);

function isComment({ cells }: Row): boolean {
  const [first] = cells;
  if (!first.startsWith('#') && !first.startsWith('//')) return false;
  if (/^(?:#\s|#$|\/\/)/.test(first)) return true;
  // `#4ea8ff`, `#1` and a spreadsheet's `#N/A` are values.
  return !/^#(?:#+$|N\/A|\w+(?:\/0)?[!?]|[0-9a-f]{6}$)/i.test(first) && !cells.some(isNumber);
}

function labelOf({ cells }: Row, isNumbered: boolean): string {
  return cells.find((cell, at) => cell !== '' && !(isNumbered && at === 0 && isNumber(cell))) ?? '';
}

/** The rows that are no notes; `skip` gets the notes. With `isNumbered`, the first column may just count the rows. */
export function* withoutNotes<Kind extends Row>(
  rows: Iterable<Kind>,
  isNumbered: boolean,
  skip: (row: Row) => void,
): Generator<Kind> {
  /** A row called Min or Max right under a sphere. It is a sphere too if another sphere follows. */
  let doubtful: Kind | undefined;
  let isInSummary = false;
  for (const row of rows) {
    const label = labelOf(row, isNumbered);
    isInSummary =
      SUMMARY.test(label) ||
      ((isInSummary || doubtful !== undefined) && (isInSummary ? FOLLOWER : EXTREME).test(label));
    if (doubtful && (isInSummary || !row.cells.some(isNumber))) skip(doubtful);
    else if (doubtful) yield doubtful;
    doubtful = undefined;
    if (isInSummary || isComment(row)) skip(row);
    else if (EXTREME.test(label)) doubtful = row;
    else yield row;
  }
  if (doubtful) skip(doubtful);
}
