export const QUALITIES = ['low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITIES)[number];
export type QualityChoice = Quality | 'auto';

export interface Budget {
  pixelRatio: number;
  /** The most pixels in the drawing buffer. */
  pixels: number;
  /** Spheres drawn as meshes; smaller ones past that are impostors. */
  meshes: number;
  /** With more spheres than this in view, impostors cast no shadows. */
  shadows: number;
  /** More links than this cast no shadows. */
  linkShadows: number;
  /** Whether spheres shade each other, and their dimples and grooves have depth. */
  rich: boolean;
  /** Whether the table is drawn at half the resolution while the camera moves. */
  drafts: boolean;
}

export const BUDGETS: Record<Quality, Budget> = {
  low: {
    pixelRatio: 1,
    pixels: 1.4e6,
    meshes: 150,
    shadows: 3_000,
    linkShadows: 300,
    rich: false,
    drafts: true,
  },
  medium: {
    pixelRatio: 1.5,
    pixels: 3.7e6,
    meshes: 600,
    shadows: 20_000,
    linkShadows: 2_000,
    rich: true,
    drafts: false,
  },
  high: {
    pixelRatio: 3,
    pixels: 15e6,
    meshes: 2_000,
    shadows: 200_000,
    linkShadows: 20_000,
    rich: true,
    drafts: false,
  },
};

export function pixelRatioFor(quality: Quality, deviceRatio: number, width: number, height: number): number {
  const { pixelRatio, pixels } = BUDGETS[quality];
  return Math.min(deviceRatio, pixelRatio, Math.sqrt(pixels / (width * height)));
}

/** Frames slower than this lower the quality. It spares screens that are held to 30 frames a second. */
const SLOW_MS = 38;
/** Frames slower than this go straight to the lowest. */
const CRAWLING_MS = 100;
/** Frames faster than this may raise the quality. */
const FAST_MS = 18;
/** A verdict takes this long and this many frames, so that one hitch changes nothing. */
const VERDICT_MS = 1200;
const VERDICT_FRAMES = 5;
/** How long frames must stay fast before a higher quality is tried. Each failure makes it four times longer. */
const FIRST_PATIENCE_MS = 6000;
/** A picture that has stood this long gets the best quality, whatever one frame of it costs. */
const REST_MS = 300;
/** So many frames in a row end a rest; a hover or a single step does not. */
const WAKING_FRAMES = 6;

/** Chooses the quality from the time between frames that are drawn one after another. */
export class QualityGovernor {
  choice: QualityChoice = 'auto';
  private level = QUALITIES.length - 1;
  private intervals: number[] = [];
  private fastMs = 0;
  private patienceMs = FIRST_PATIENCE_MS;
  private onTrial = false;
  private resting = false;
  private streak = 0;
  private lastDrawMs = 0;
  private idleSinceMs = 0;

  get quality(): Quality {
    if (this.choice !== 'auto') return this.choice;
    return this.resting ? 'high' : QUALITIES[this.level];
  }

  /** Call once for each turn of the frame loop. */
  record(nowMs: number, drew: boolean): void {
    if (!drew) {
      if (this.streak > 0) this.idleSinceMs = nowMs;
      this.streak = 0;
      this.resting ||= nowMs - this.idleSinceMs >= REST_MS;
      return;
    }
    if (++this.streak >= WAKING_FRAMES) this.resting = false;
    if (this.streak > 1 && !this.resting && this.choice === 'auto') this.judge(nowMs - this.lastDrawMs);
    this.lastDrawMs = nowMs;
  }

  private judge(intervalMs: number): void {
    this.intervals.push(intervalMs);
    const totalMs = this.intervals.reduce((sum, interval) => sum + interval, 0);
    if (totalMs < VERDICT_MS || this.intervals.length < VERDICT_FRAMES) return;
    const medianMs = this.intervals.sort((a, b) => a - b)[this.intervals.length >> 1];
    this.fastMs = medianMs < FAST_MS ? this.fastMs + medianMs * this.intervals.length : 0;
    this.intervals = [];
    if (medianMs > SLOW_MS && this.level > 0) {
      this.level = medianMs > CRAWLING_MS ? 0 : this.level - 1;
      if (this.onTrial) this.patienceMs *= 4;
      this.onTrial = false;
    } else if (this.fastMs >= this.patienceMs && this.level < QUALITIES.length - 1) {
      this.level++;
      this.fastMs = 0;
      this.onTrial = true;
    }
  }
}
