import { cpus } from 'node:os';
import { raceAgainstPeers } from './against-peers.ts';
import { lookForCliffs } from './cliffs.ts';
import { weighMemory } from './memory.ts';
import { ROUNDS } from './timing.ts';

const PARTS: Record<string, () => unknown> = {
  peers: raceAgainstPeers,
  cliffs: lookForCliffs,
  memory: weighMemory,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown !== undefined) {
  console.error(`The benchmark has no part "${unknown}". Its parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}
console.log(
  `Node ${process.version} on ${cpus()[0]?.model}, one thread. Times are the median of ${ROUNDS} rounds.`,
);
for (const name of chosen) await PARTS[name]();
// Box2D's WebAssembly module keeps Node's event loop alive.
process.exit(0);
