import { capitalize, formatAmount, formatAngle, formatNumber } from '../../editor/text/format.ts';
import { spherePhrase } from '../../editor/text/names.ts';
import type { Offset } from '../../engine/types.ts';
import type { Polar } from '../../formats/polar.ts';
import type { Preview } from '../../scene/view.ts';
import type { Contact, Ending, Forecast } from './messages.ts';

const MOST_NAMED = 3;
const ENDINGS: Partial<Record<Ending, string>> = {
  rest: 'comes to rest',
  pocket: 'drops into a pocket',
  edge: 'leaves the table',
};

export const PREVIEW_NAMES: Record<string, Preview> = {
  'Full preview': 'full',
  'To first hit': 'first',
  'No preview': 'none',
};

type Labels = ReadonlyMap<number, string>;

export function phraseOf(id: number, labels: Labels): string {
  return spherePhrase({ id, label: labels.get(id) });
}

export function formatStroke({ size, angle }: Polar): string {
  return `${formatNumber(size)} m/s at ${formatAngle(angle)}`;
}

export function describeStroke({ size, angle }: Polar): string {
  return `${formatAmount(size, 'metre')} a second at ${formatAmount(Number(angle.toFixed(2)), 'degree')}.`;
}

/** Where the cue lands, in a player's words. */
export function describeTip({ side, height }: Offset): string {
  const words = [height && (height > 0 ? 'follow' : 'draw'), side && (side > 0 ? 'right' : 'left')];
  return capitalize(words.filter(Boolean).join(', ') || 'centre');
}

/** What the sphere will hit, and which spheres will leave the table. */
export function describeForecast({ tracks, refusal }: Forecast, labels: Labels): string {
  if (refusal) return `${refusal}.`;
  const [own, ...struck] = tracks;
  const nameOf = ({ other, wall }: Contact): string =>
    other !== null ? phraseOf(other, labels) : wall === null ? 'a rail' : 'a wall';
  const hits = own.contacts.slice(0, MOST_NAMED).map(nameOf);
  const ending = ENDINGS[own.ending];
  const course = hits.length > 0 ? `Hits ${hits.join(', then ')}` : 'Hits nothing';
  const tail = ending ? `, and ${ending}` : hits.length > 0 ? '' : ' yet';
  const exits = struck
    .filter(({ ending }) => ending === 'pocket' || ending === 'edge')
    .map(({ id, ending }) => `${capitalize(phraseOf(id, labels))} ${ENDINGS[ending]}.`);
  return [`${course}${tail}.`, ...exits].join(' ');
}
