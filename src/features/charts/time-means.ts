import type { Frame } from '../../runtime/protocol/frame.ts';
import { populationOf } from './population.ts';
import { type GroupMotion, motionByMass } from './speeds.ts';

/** With fewer spheres than this, a group's mean at one instant is out by over a fifth, by chance alone. */
const FEWEST = 25;

/** The motion of each mass. That of a small group, such as one Brownian sphere, is a mean over time. */
export class TimeMeans {
  /** Simulated seconds that the means are over; 0 if every group is large. */
  seconds = 0;
  private last: { time: number; groups: GroupMotion[] } | null = null;

  restart(): void {
    this.last = null;
  }

  look(frame: Pick<Frame, 'motion' | 'traits' | 'count' | 'time'>): GroupMotion[] {
    const { count, groups } = populationOf(frame.traits);
    const isSmall = (mass: number): boolean =>
      groups.some((group) => group.mass === mass && group.share * count < FEWEST);
    const now = motionByMass(frame);
    const { last } = this;
    // A few spheres alone are an experiment on single hits, where the instant is what counts.
    const isAveraged = count >= 2 * FEWEST && now.some(({ mass }) => isSmall(mass));
    const span = last && isAveraged ? frame.time - last.time : 0;
    this.seconds = last && isAveraged ? this.seconds + span : 0;
    const means = now.map((group) => {
      const earlier = last?.groups.find(({ mass }) => mass === group.mass);
      if (!earlier || this.seconds === 0 || !isSmall(group.mass)) return group;
      const energy = earlier.energy + ((group.energy - earlier.energy) * span) / this.seconds;
      return { mass: group.mass, energy, speed: Math.sqrt((2 * energy) / group.mass) };
    });
    this.last = { time: frame.time, groups: means };
    return means;
  }
}
