// What programs that find things in pictures call their columns, in lower case and without spaces.

type Axis = 'x' | 'y';
/** A field, and the place of its name in the order of preference, since a tracker may write several. */
type Meaning = [field: Axis | 'radius', preference: number];

/** A # stands for the axis. */
const CENTRES =
  'locationcenter# areashapecenter# centroid# #centroid centerofmass# centreofmass# #m com# #com ' +
  'location# #location track#location c# #c pixel#';
const DIAMETERS =
  'equivalentdiameter equivalentdiameterarea equivdiameter areashapeequivalentdiameter estimateddiameter';
/** For headings that number their axes, such as `centroid-0`: the name in `CENTRES` that each stem stands for. */
const NUMBERED = new Map([
  ['centroid', 'centroid'],
  ['centroidweighted', 'centerofmass'],
  ['weightedcentroid', 'centerofmass'],
  ['axis', 'location'],
]);

const TRACKPY = ['ecc', 'signal'];
/** Names that are no field's when a header has all of these others. */
const FALSE_FRIENDS: [name: string, beside: string[]][] = [
  // Tracker's distance from the origin, and its angle and rate of rotation about that origin.
  ['r', ['θr']],
  ['θ', ['θv']],
  ['θ', ['ω']],
  ['ω', ['t']],
  ['ω', ['θ']],
  // trackpy's brightness, and ImageJ's most common grey.
  ['mass', TRACKPY],
  ['mode', ['area', 'mean']],
];

function inOrder(field: Meaning[0], names: string): [string, Meaning][] {
  return names.split(' ').map((name, at) => [name.replace('#', field), [field, at]]);
}

const MEANINGS = new Map([
  ...inOrder('x', CENTRES),
  ...inOrder('y', CENTRES),
  ...inOrder('radius', DIAMETERS),
]);

/** MATLAB counts x and y from 1. Python counts a picture's axes from 0, and ends with the row and the column. */
function axisOf(stem: string, digit: number, header: Set<string>): Axis | undefined {
  if (!header.has(`${stem}0`)) return ([undefined, 'x', 'y'] as const)[digit];
  if (!header.has(`${stem}${digit + 1}`)) return 'x';
  return header.has(`${stem}${digit + 2}`) ? undefined : 'y';
}

/** `header` has the names of all the columns. */
export function trackersMeaning(name: string, header: Set<string>): Meaning | undefined {
  const stem = name.slice(0, -1);
  if (NUMBERED.has(stem) && /\d$/.test(name))
    return MEANINGS.get(`${NUMBERED.get(stem)}${axisOf(stem, Number(name.at(-1)), header)}`);
  // CellProfiler may put the name of the objects first.
  return MEANINGS.get(name.replace(/^.+locationcenter(?=[xy]$)/, 'location'));
}

export function falseFriendsIn(header: Set<string>): string[] {
  return FALSE_FRIENDS.filter(([, beside]) => beside.every((name) => header.has(name))).map(([name]) => name);
}

export function isTrackpys(header: Set<string>): boolean {
  return TRACKPY.every((name) => header.has(name));
}
