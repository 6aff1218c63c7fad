import type { Timbre } from './messages.ts';

/** A decaying sine: its frequency in Hz, its share of the level, and the seconds in which it falls to 1/e. */
type Overtone = readonly [frequency: number, share: number, decay: number];

const OVERTONES: Record<Timbre, readonly Overtone[]> = {
  // Resin on resin: bright and very short.
  elastic: [
    [2600, 0.55, 0.008],
    [4100, 0.3, 0.004],
    [1300, 0.15, 0.005],
  ],
  // Clay: a dull knock.
  inelastic: [
    [330, 0.7, 0.014],
    [560, 0.3, 0.007],
  ],
  // Steel, which rings on.
  magnetic: [
    [3400, 0.5, 0.04],
    [5300, 0.25, 0.02],
    [900, 0.25, 0.004],
  ],
  // A cushion: a low thump.
  rail: [
    [150, 0.6, 0.022],
    [260, 0.25, 0.01],
  ],
};

/** A click that began at full level would crackle. */
const ATTACK_SECONDS = 0.0003;
/** After this many times its longest decay, a click cannot be heard. */
const DECAYS_KEPT = 6;

/** One click's samples, within ±1. */
export function synthesize(timbre: Timbre, sampleRate: number): Float32Array<ArrayBuffer> {
  const overtones = OVERTONES[timbre];
  const seconds = DECAYS_KEPT * Math.max(...overtones.map(([, , decay]) => decay));
  return Float32Array.from({ length: Math.ceil(seconds * sampleRate) }, (_, index) => {
    const time = index / sampleRate;
    let level = 0;
    for (const [frequency, share, decay] of overtones)
      level += share * Math.exp(-time / decay) * Math.sin(2 * Math.PI * frequency * time);
    return level * Math.min(1, time / ATTACK_SECONDS);
  });
}
