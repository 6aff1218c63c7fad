// Whole games of eight-ball, for the benchmark and the tests.

import { perform } from '../../src/document/history/entry.ts';
import { addGame, gameIn } from '../../src/document/history/game.ts';
import { World } from '../../src/engine/world.ts';
import { gameToPlay } from '../../src/features/pool/computer/layout.ts';
import type { Plan } from '../../src/features/pool/computer/stroke.ts';
import { think } from '../../src/features/pool/computer/think.ts';
import { isSettled, POOL_RULES } from '../../src/features/pool/table-rules.ts';
import { presets } from '../../src/presets/index.ts';
import type { EightBall } from '../../src/scene/game.ts';
import type { Level } from '../../src/scene/view.ts';

addGame(POOL_RULES);

export type Contestant = (world: World) => Plan;

/** Thinks to the end. `onSlice` hears the work of each slice but the last. */
export function finish(thought: ReturnType<typeof think>, onSlice?: (work: number) => void): Plan | null {
  for (;;) {
    const { done, value } = thought.next();
    if (done) return value;
    onSlice?.(value);
  }
}

/** The level, on a machine whose time is up after so many slices. */
export function computer(level: Level, mostSlices = Infinity): Contestant {
  return (world) => {
    let slices = 0;
    return finish(think(world, level, () => ++slices >= mostSlices)) as Plan;
  };
}

/** Plays the plan out in the page's own steps, and returns the game after it. */
export function play(world: World, { putDown, shot }: Plan): EightBall {
  if (putDown) perform(world, putDown);
  perform(world, shot);
  while (!isSettled(gameIn(world, POOL_RULES))) perform(world, { type: 'step', seconds: 1 / 60 });
  return gameIn(world, POOL_RULES).eightBall as EightBall;
}

/** How many of the games with seeds from 1 the first one wins. It breaks in every other one. */
export function winsOf(
  pair: [Contestant, Contestant],
  games: number,
  onShot?: (who: number, before: EightBall, after: EightBall) => void,
): number {
  let wins = 0;
  for (let seed = 1; seed <= games; seed++) {
    const world = new World(presets.eightBall({ seed }));
    for (let game = gameToPlay(world); game; game = gameToPlay(world)) {
      const after = play(world, pair[game.turn](world));
      onShot?.(game.turn, game, after);
      if (after.winner === 0) wins++;
    }
  }
  return wins;
}
