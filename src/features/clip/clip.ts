import type { TableView } from '../../view/table-view.ts';
import { Footage } from './footage.ts';

const FRAMES_PER_SECOND = 60;
/** Bits a second for each pixel of the picture: 12 Mbit/s at full HD. The browsers' usual rate smears small spheres. */
const BIT_RATE_PER_PIXEL = 6;
const LEAST_BIT_RATE = 2_500_000;
/** Phones, slides and video editors all play this type. A browser that cannot record it chooses its own. */
const WIDELY_PLAYED = 'video/mp4;codecs=avc1';
/** A picture that has stood this long is repeated, so that the video keeps to real time and follows the cue. */
const REPEAT_MS = 40;

/** One recording of the table by the browser's recorder. It begins with the view's next drawing. */
export class Clip {
  /** Resolves once the recorder has stopped, whether by `stop` or by a fault of its own. */
  readonly video: Promise<Blob>;
  private readonly footage: Footage;
  private readonly recorder: MediaRecorder;
  private readonly startMs = performance.now();
  private repeater: ReturnType<typeof setInterval> | undefined;

  constructor(view: TableView) {
    this.footage = new Footage(view);
    const { canvas } = this.footage;
    const stream = canvas.captureStream(FRAMES_PER_SECOND);
    this.recorder = new MediaRecorder(stream, {
      mimeType: MediaRecorder.isTypeSupported(WIDELY_PLAYED) ? WIDELY_PLAYED : undefined,
      videoBitsPerSecond: Math.max(LEAST_BIT_RATE, BIT_RATE_PER_PIXEL * canvas.width * canvas.height),
    });
    this.video = new Promise((resolve) => {
      this.recorder.ondataavailable = ({ data }): void => {
        this.stop();
        resolve(data);
      };
    });
    // With no time slice the video comes in one piece, and so the browser can write its length into it.
    this.recorder.start();
  }

  get seconds(): number {
    return (performance.now() - this.startMs) / 1000;
  }

  /** Call it straight after each drawing of the view. */
  addFrame(): void {
    if (this.recorder.state === 'inactive') return;
    this.footage.copyView();
    clearInterval(this.repeater);
    this.repeater = setInterval(() => this.footage.repeat(), REPEAT_MS);
  }

  stop(): void {
    clearInterval(this.repeater);
    this.recorder.stop();
    for (const track of this.recorder.stream.getTracks()) track.stop();
  }
}
