import { type FieldSpec, field } from '../scene/field.ts';
import { SPHERE_FIELDS } from '../scene/spheres.ts';
import { falseFriendsIn, isTrackpys, trackersMeaning } from './trackers.ts';
import { findUnit, isInPixels, type Quantity, quantityOf } from './units.ts';

/** A column of labels is found by `isLabelHeading`. */
const { label, ...valueFields } = SPHERE_FIELDS;

/** What a column can hold: a field of a sphere, or the speed and the angle that stand for vx and vy. */
const COLUMN_FIELDS = {
  ...valueFields,
  speed: field({
    type: 'number',
    unit: 'm/s',
    headings: 'v v0 velocity vel initialspeed geschwindigkeit vitesse velocidad',
  }),
  angle: field({ type: 'number', unit: '°', headings: 'direction theta θ θv winkel richtung angulo' }),
};

export type Field = keyof typeof COLUMN_FIELDS;

/** When two columns name one field, that with the lower rank is read. Trackers' names rank from `tracker` upward. */
export const RANKS = { own: 0, alias: 1, tracker: 2 } as const;

const LONGEST_HEADING = 100;
/** A name and its unit: in the last brackets, in all of them, or after a stroke or the word "in". */
const MARKED_UNITS = [
  /^(.+)[([{](?:in )?(.*)[)\]}][ :*]*$/i,
  /^(.+?)[([{](?:in )?(.*)[)\]}][ :*]*$/i,
  /^([^([{]+?)(?:\/|[ _]in[ _])(.+)$/i,
];
const TIME_HEADING =
  /^\W*(?:(?:position.?)?t(?![a-z])|(?:elapsed.?)?time|time.?(?:stamp|point)|zeit|temps|frame|slice|image.?number|(?:time.?)?step)[\W_]*(?:in )?(?:[mμunp]?s|sec(?:ond)?s?|min|h|n[or]?|number|index|id)?\W*$/iu;

/** Gives the field of a bare name, and the name's rank. */
type Vocabulary = (name: string) => [field: Field, rank: number] | undefined;

const USUAL_NAMES = new Map<string, [Field, number]>();
for (const [name, { label = name, headings }] of Object.entries(COLUMN_FIELDS) as [Field, FieldSpec][]) {
  for (const alias of [bareName(label), ...(headings?.split(' ') ?? [])])
    USUAL_NAMES.set(alias, [name, RANKS.alias]);
  USUAL_NAMES.set(bareName(name), [name, RANKS.own]);
}

/** What a header's cell says. */
export interface Heading {
  field: Field;
  spec: FieldSpec;
  quantity: Quantity;
  /** The unit as it is written, which may turn out to be no unit. */
  unit: string;
  rank: number;
  isDiameter: boolean;
  /** Whether a program measured the column in a picture, and so most likely in pixels. */
  isFromPicture: boolean;
}

export function isPolar({ field }: Pick<Heading, 'field'>): boolean {
  return field === 'speed' || field === 'angle';
}

/** A heading's letters and digits. */
function bareName(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function heading(text: string, unit: string, vocabulary: Vocabulary): Heading | undefined {
  // The signs of a formula make it another quantity: x^2, |x|, m*v.
  if (/[|^=<>]|\*./.test(text)) return undefined;
  const name = bareName(text);
  const [field, rank = 0] = vocabulary(name) ?? [];
  if (!field) return undefined;
  return {
    field,
    spec: COLUMN_FIELDS[field],
    quantity: quantityOf(COLUMN_FIELDS[field]),
    unit: unit.trim(),
    rank,
    isDiameter: /diam|durchmesser/.test(name),
    isFromPicture: rank >= RANKS.tracker,
  };
}

/** Reads `Mass`, `mass (g)`, `m [g]`, `m / g`, `mass in g`, `mass_g` and `massG`; undefined for any other column. */
function readHeading(cell: string, vocabulary: Vocabulary): Heading | undefined {
  // Braces after an underscore are TeX's for a subscript.
  const text = cell.replace(/\s+/g, ' ').replace(/_\{(\w+)\}/g, '_$1');
  const whole = heading(text, /[%°]/.exec(text)?.[0] ?? '', vocabulary);
  if (whole) return whole;
  for (const pattern of MARKED_UNITS) {
    const marked = pattern.exec(text);
    const found = marked && heading(marked[1], marked[2], vocabulary);
    // Beside a word, brackets only hint at how to fill it in: fixed (yes/no).
    if (found) return found.quantity === 'none' ? { ...found, unit: '' } : found;
  }
  // With no brackets, only a known unit is one: `x error` is another column.
  for (const { index, 0: gap } of text.matchAll(/[ _,.:-]+|(?<=[a-z])(?=[A-Z])/g)) {
    const found = heading(text.slice(0, index), text.slice(index + gap.length), vocabulary);
    if (!found || found.quantity === 'none') continue;
    const isCentre = found.field === 'x' || found.field === 'y';
    if (findUnit(found.unit, found.quantity) || (isCentre && isInPixels(found.unit))) return found;
  }
  return undefined;
}

/** The heading in each cell of a row; undefined for a column that holds no field. */
export function readHeadings(cells: string[]): (Heading | undefined)[] {
  const texts = cells.map((cell) => (cell.length > LONGEST_HEADING ? '' : cell));
  const names = texts.map((text) => bareName(text.replace(/(?<=\S) *[([].*/, '')));
  const header = new Set(names);
  const falseFriends = falseFriendsIn(header);
  const usual: Vocabulary = (name) => USUAL_NAMES.get(name);
  const trackers: Vocabulary = (name) => {
    const meaning = trackersMeaning(name, header);
    return meaning && [meaning[0], RANKS.tracker + meaning[1]];
  };
  return texts.map((text, index) => {
    if (text === '' || falseFriends.includes(names[index])) return undefined;
    // Before g and b, r is no radius.
    if (names.slice(index, index + 3).join() === 'r,g,b') return undefined;
    // The usual names go first, since `x_m` is x in metres, and `XM` ImageJ's centre of mass.
    const found = readHeading(text, usual) ?? readHeading(text, trackers);
    // "Friction (N)" is a force, and "inertia (kg m²)" a moment.
    if (found?.spec.sparse && !findUnit(found.unit, found.quantity)) return undefined;
    return found && isTrackpys(header) ? { ...found, isFromPicture: true } : found;
  });
}

/** Reads `Label` and `label (optional)`. Any table may have such a column, so it is no sign of a header. */
export function isLabelHeading(cell: string): boolean {
  return cell.length <= LONGEST_HEADING && bareName(cell.split(/[([{]/, 1)[0]) === 'label';
}

/** Reads `time`, `t (s)`, `Time_ms`, `frame no.` and `timeStep`, but not a temperature's `T (K)`. */
export function isTimeHeading(cell: string): boolean {
  return TIME_HEADING.test(cell.slice(0, LONGEST_HEADING).normalize('NFKC'));
}
