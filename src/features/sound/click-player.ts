import type { Click, Timbre } from './worker.ts';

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

export const MOST_VOICES = 12;
const VOLUME = 0.6;
/** Sound from the rails comes from this far toward one speaker. */
const STEREO_WIDTH = 0.7;
/** The clicks of one frame are spread over this long, so that a crowd patters rather than buzzes. */
const SPREAD_SECONDS = 0.016;

/** Plays clicks, and drops those for which no voice is free. */
export class ClickPlayer {
  private readonly buffers = new Map<Timbre, AudioBuffer>();
  private readonly output: AudioNode;
  /** When each voice in use falls silent, on the audio clock. */
  private voiceEnds: number[] = [];

  constructor(private readonly context: BaseAudioContext) {
    // The compressor keeps many clicks at once from clipping.
    this.output = new DynamicsCompressorNode(context, { threshold: -12, attack: 0.001 });
    this.output.connect(context.destination);
  }

  play(clicks: Click[]): void {
    const { context } = this;
    this.voiceEnds = this.voiceEnds.filter((end) => end > context.currentTime);
    const heard = clicks.slice(0, MOST_VOICES - this.voiceEnds.length);
    for (const [index, { timbre, loudness, pitch, pan }] of heard.entries()) {
      const buffer = this.buffers.get(timbre) ?? this.createBuffer(timbre);
      const start = context.currentTime + (index === 0 ? 0 : Math.random() * SPREAD_SECONDS);
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
      source
        .connect(new GainNode(context, { gain: VOLUME * loudness }))
        .connect(new StereoPannerNode(context, { pan: STEREO_WIDTH * pan }))
        .connect(this.output);
      source.start(start);
      this.voiceEnds.push(start + buffer.duration / pitch);
    }
  }

  private createBuffer(timbre: Timbre): AudioBuffer {
    const { sampleRate } = this.context;
    const samples = synthesize(timbre, sampleRate);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    this.buffers.set(timbre, buffer);
    return buffer;
  }
}
