import { readZoneCounts, revisions } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { zoneNames } from '../../scene/parts.ts';
import type { ZoneState } from '../../scene/types.ts';
import { type CountLine, type Counts, keyOfLine } from './samples.ts';

/** Each sample holds a number for each line. Zones beyond these lines are summed, a line for each kind. */
const MOST_LINES = 24;

/** A line, and its zones' places in the list of all zones. */
interface Group extends CountLine {
  places: number[];
}

function groupsOf(zones: ZoneState[]): Group[] {
  const byLabel = new Map<string, Group>();
  const names = zoneNames(zones);
  zones.forEach(({ kind, label }, place) => {
    if (kind === 'source') return;
    const name = label || names[place];
    const key = keyOfLine({ kind, name });
    const group = byLabel.get(key) ?? { kind, name, places: [] };
    group.places.push(place);
    byLabel.set(key, group);
  });
  const groups = [...byLabel.values()];
  if (groups.length <= MOST_LINES) return groups;
  // Zones that have a label are the first to keep their lines.
  const isNamed = ({ places }: Group): number => Number(Boolean(zones[places[0]].label));
  const rest = groups.sort((a, b) => isNamed(b) - isNamed(a)).splice(MOST_LINES - 2);
  const sums = (['counter', 'pocket'] as const).flatMap((kind): Group[] => {
    const ofKind = rest.filter((group) => group.kind === kind);
    const places = ofKind.flatMap((group) => group.places);
    return ofKind.length > 1 ? [{ kind, name: `${places.length} other ${kind}s`, places }] : ofKind;
  });
  return [...groups, ...sums];
}

const known = new WeakMap<World, { revision: number; groups: Group[]; lines: CountLine[] }>();

/** The counts of the counters and pockets, by label; undefined if there are none. */
export function readCounts(world: World): Counts | undefined {
  const revision = revisions(world).zones;
  let kept = known.get(world);
  if (kept?.revision !== revision) {
    const groups = groupsOf(world.zones());
    kept = { revision, groups, lines: groups.map(({ places: _, ...line }) => line) };
    known.set(world, kept);
  }
  if (kept.lines.length === 0) return undefined;
  const counts = readZoneCounts(world);
  const values = kept.groups.map(({ places }) => places.reduce((sum, place) => sum + counts[place], 0));
  return { lines: kept.lines, values };
}
