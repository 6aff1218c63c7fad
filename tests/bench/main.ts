import { cpus } from 'node:os';
import { isMainThread } from 'node:worker_threads';
import { raceAgainstPeers } from './against-peers.ts';
import { lookForCliffs } from './cliffs.ts';
import { compareCosts } from './costs.ts';
import { runLane } from './lane.ts';
import { weighMemory } from './memory.ts';
import { playPool } from './pool.ts';
import { NETS } from './races.ts';
import { ROUNDS } from './timing.ts';

const PARTS: Record<string, () => unknown> = {
  peers: () => raceAgainstPeers(),
  box2d: () => raceAgainstPeers(1),
  gases: () => raceAgainstPeers(1, /gas|packing/),
  links: () => raceAgainstPeers(1, NETS),
  cliffs: lookForCliffs,
  costs: compareCosts,
  memory: weighMemory,
  pool: playPool,
};

async function runParts(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown !== undefined) {
    console.error(`The benchmark has no part "${unknown}". Its parts are ${Object.keys(PARTS).join(', ')}.`);
    process.exit(2);
  }
  console.log(
    `Node ${process.version} on ${cpus()[0]?.model}, one thread. Times are the median of ${ROUNDS} rounds.`,
  );
  for (const name of names) await PARTS[name]();
}

if (!isMainThread) await runLane();
else
  await runParts(
    process.argv.length > 2 ? process.argv.slice(2) : ['peers', 'cliffs', 'memory', 'costs', 'pool'],
  );
