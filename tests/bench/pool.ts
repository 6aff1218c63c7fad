import type { Plan } from '../../src/features/pool/computer/stroke.ts';
import { think } from '../../src/features/pool/computer/think.ts';
import type { EightBall } from '../../src/scene/game.ts';
import { LEVELS, type Level } from '../../src/scene/view.ts';
import { beginner } from './pool-beginner.ts';
import { type Contestant, finish, winsOf } from './pool-match.ts';
import { figure, median, printHeader, printRow } from './timing.ts';

type Name = Level | 'beginner';

const MATCHES: [Name, Name, games: number][] = [
  ['hard', 'easy', 20],
  ['hard', 'medium', 12],
  ['medium', 'easy', 12],
  ['beginner', 'easy', 50],
];

/** One player's shots in all its matches. */
class Tally {
  private shots = 0;
  private pots = 0;
  private fouls = 0;
  private readonly thoughtsMs: number[] = [];
  private readonly slicesMs: number[] = [];

  /** The level with no cut-off, so that the games are the same on every machine. */
  timed(level: Level): Contestant {
    return (world) => {
      const startMs = performance.now();
      let lastMs = startMs;
      const endSlice = (): void => {
        const nowMs = performance.now();
        this.slicesMs.push(nowMs - lastMs);
        lastMs = nowMs;
      };
      const plan = finish(think(world, level), endSlice);
      endSlice();
      this.thoughtsMs.push(lastMs - startMs);
      return plan as Plan;
    };
  }

  note(before: EightBall, { turn, winner = turn, last }: EightBall): void {
    if (before.isBreak) return;
    this.shots++;
    if (winner === before.turn) this.pots++;
    if (last?.foul) this.fouls++;
  }

  get cells(): string[] {
    const { shots, thoughtsMs, slicesMs } = this;
    const shares = [this.pots, this.fouls].map((count) => `${Math.round((100 * count) / shots)}%`);
    if (thoughtsMs.length === 0) return [String(shots), ...shares, '', ''];
    const longSlice = slicesMs.toSorted((a, b) => a - b)[Math.floor(0.99 * slicesMs.length)];
    return [
      String(shots),
      ...shares,
      `${figure(median(thoughtsMs))}, ${figure(Math.max(...thoughtsMs))}`,
      `${figure(median(slicesMs))}, ${figure(longSlice)}`,
    ];
  }
}

export function playPool(): void {
  const names: Name[] = ['beginner', ...LEVELS];
  const tallies = Object.fromEntries(names.map((name) => [name, new Tally()]));
  const contestant = (name: Name): Contestant =>
    name === 'beginner' ? beginner() : tallies[name].timed(name);
  printHeader('Eight-ball, with the break taken in turns', 'match', 'games won');
  for (const [first, second, games] of MATCHES) {
    const wins = winsOf([contestant(first), contestant(second)], games, (who, before, after) =>
      tallies[[first, second][who]].note(before, after),
    );
    printRow(`${first} against ${second}`, `${wins} of ${games}`);
  }
  printHeader(
    'Their shots after the break',
    'player',
    'shots',
    'pots',
    'fouls',
    'thinking, ms: median, worst',
    'a slice, ms: median, 99th centile',
  );
  for (const name of names) printRow(name, ...tallies[name].cells);
}
