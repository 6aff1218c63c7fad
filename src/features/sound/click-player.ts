import type { Click, Timbre } from './messages.ts';
import { synthesize } from './timbres.ts';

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
      const buffer = this.bufferOf(timbre);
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

  private bufferOf(timbre: Timbre): AudioBuffer {
    let buffer = this.buffers.get(timbre);
    if (!buffer) {
      const { sampleRate } = this.context;
      const samples = synthesize(timbre, sampleRate);
      buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      this.buffers.set(timbre, buffer);
    }
    return buffer;
  }
}
