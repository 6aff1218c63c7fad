import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { CONTENDERS } from './contenders.ts';
import type { Outcome } from './lane.ts';
import { NETS, RACES } from './races.ts';
import { figure, printHeader, printRow, ROUNDS, withSpread } from './timing.ts';

async function ask<Answer>(worker: Worker, request: 'lead' | 'round' | 'finish'): Promise<Answer> {
  worker.postMessage(request);
  return (await once(worker, 'message'))[0];
}

function total(times: number[]): number {
  return times.reduce((sum, time) => sum + time, 0);
}

/**
 * Only one worker runs at a time, and they take turns, so that a busy spell of the machine hits all alike.
 */
async function runRace(race: number, contenders: string[]): Promise<void> {
  const lanes: { contender: string; worker: Worker; times: number[] }[] = [];
  const tooSlow: string[] = [];
  for (const contender of contenders) {
    const worker = new Worker(process.argv[1], { workerData: { race, contender } });
    if (await ask<boolean>(worker, 'lead')) lanes.push({ contender, worker, times: [] });
    else {
      tooSlow.push(contender);
      await worker.terminate();
    }
  }
  // One turn goes untimed: a worker has stood idle while the others loaded, and its caches are cold.
  for (const { worker } of lanes) await ask(worker, 'round');
  for (let round = 0; round < ROUNDS; round++) {
    for (const { worker, times } of lanes) times.push(await ask<number>(worker, 'round'));
  }
  for (const { contender, worker, times } of lanes) {
    const { energy, overlap } = await ask<Outcome>(worker, 'finish');
    printRow(
      RACES[race].name,
      contender,
      withSpread(times),
      figure(total(times) / total(lanes[0].times)),
      energy,
      overlap,
    );
    await worker.terminate();
  }
  for (const contender of tooSlow)
    printRow(RACES[race].name, contender, 'too slow to reach the start', '', '', '');
}

/** Races Carom against the first `peerCount` peers, in the races whose names match. Only Box2D is given links. */
export async function raceAgainstPeers(peerCount = Infinity, names = /./): Promise<void> {
  printHeader(
    'Against peers',
    'scene',
    'engine',
    'ms a step',
    'time ÷ Carom’s',
    'energy drift',
    'worst overlap, or stretch of a rod',
  );
  for (const [race, { name }] of RACES.entries()) {
    const peers = NETS.test(name) ? 1 : peerCount;
    if (names.test(name)) await runRace(race, Object.keys(CONTENDERS).slice(0, 1 + peers));
  }
}
