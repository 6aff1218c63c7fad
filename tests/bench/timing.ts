import type { Simulation } from './contenders.ts';

export const ROUNDS = 7;

/** Milliseconds a step, over this many steps. */
export function timeSteps(simulation: Pick<Simulation, 'step'>, steps: number): number {
  const start = performance.now();
  for (let step = 0; step < steps; step++) simulation.step();
  return (performance.now() - start) / steps;
}

/** Times each in turn, round after round, so that a busy spell of the machine hits all alike. */
export function timeInTurns(simulations: Pick<Simulation, 'step'>[], stepsPerRound: number): number[][] {
  const times = simulations.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, simulation] of simulations.entries())
      times[index].push(timeSteps(simulation, stepsPerRound));
  }
  return times;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function figure(value: number): string {
  return Math.abs(value) < 1e-3 && value !== 0
    ? value.toExponential(0)
    : String(Number(value.toPrecision(3)));
}

/** The median, with the fastest and the slowest round. */
export function withSpread(times: number[]): string {
  return `${figure(median(times))} (${figure(Math.min(...times))}–${figure(Math.max(...times))})`;
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeader(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}
