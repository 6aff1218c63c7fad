import { WebGLRenderer } from 'three';
import { CaromError } from '../../scene/error.ts';

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  // No multisampling: the stage has its own, and the other layers smooth their edges in their shaders.
  // Every theme has alpha, since a canvas cannot gain it later, when the theme becomes `none`.
  const context = canvas.getContext('webgl2', { alpha: true, antialias: false });
  if (!context) {
    throw new CaromError(
      'Carom needs WebGL 2, which this browser does not offer. ' +
        'Turn on graphics acceleration in its settings, or try another browser.',
    );
  }
  return new WebGLRenderer({ canvas, context });
}

/** A context that the browser means to restore is back well within this. */
const OUTAGE_MS = 3000;

/** The most pixels that a canvas, and the pictures drawn for it, can have along a side. */
function longestSideOf(gl: WebGLRenderingContext): number {
  const limits = [gl.MAX_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE].map((name) => gl.getParameter(name));
  return Math.min(...limits, ...gl.getParameter(gl.MAX_VIEWPORT_DIMS));
}

interface SurfaceListeners {
  /** In CSS pixels, and never 0. */
  onResize(width: number, height: number): void;
  /** `out` follows `lost` if the context has stayed away for some time. */
  onContext(state: 'lost' | 'out' | 'restored'): void;
}

/** A canvas that fills a container, with its renderer: its size, and whether it can be drawn on. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  readonly renderer: WebGLRenderer;
  /** CSS pixels; 0 while the container is hidden. */
  width = 0;
  height = 0;
  private readonly resizeObserver = new ResizeObserver(() => this.measure());
  private readonly lifetime = new AbortController();
  private contextLost = false;
  private outageTimer: ReturnType<typeof setTimeout> | undefined;
  /** The GPU's limit, which is asked of each context once. */
  private longestSide: number | undefined;

  constructor(
    container: HTMLElement,
    private readonly listeners: SurfaceListeners,
  ) {
    const canvas = container.ownerDocument.createElement('canvas');
    this.canvas = canvas;
    this.renderer = createRenderer(canvas);
    // With its size contained, the drawing buffer's size cannot feed back into the layout.
    canvas.style.cssText = 'display: block; width: 100%; height: 100%; contain: size;';
    container.append(canvas);
    const { signal } = this.lifetime;
    canvas.addEventListener('webglcontextlost', () => this.setContextLost(true), { signal });
    canvas.addEventListener('webglcontextrestored', () => this.setContextLost(false), { signal });
    this.resizeObserver.observe(canvas);
  }

  get isDisposed(): boolean {
    return this.lifetime.signal.aborted;
  }

  get isUsable(): boolean {
    if (this.isDisposed || this.contextLost) return false;
    return !this.renderer.getContext().isContextLost() && this.width > 0 && this.height > 0;
  }

  measure(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === this.width && clientHeight === this.height) return;
    this.width = clientWidth;
    this.height = clientHeight;
    if (clientWidth > 0 && clientHeight > 0) this.listeners.onResize(clientWidth, clientHeight);
  }

  /** The pixel ratio, lowered if the canvas would be larger than the GPU allows. Only while it is usable. */
  fitRatio(pixelRatio: number): number {
    this.longestSide ??= longestSideOf(this.renderer.getContext());
    return Math.min(pixelRatio, this.longestSide / Math.max(this.width, this.height));
  }

  /** Resizing clears the canvas, so it waits for the frame that draws it again. Says whether it resized. */
  sizeBuffer(pixelRatio: number): boolean {
    const width = Math.max(Math.round(this.width * pixelRatio), 1);
    const height = Math.max(Math.round(this.height * pixelRatio), 1);
    if (width === this.canvas.width && height === this.canvas.height) return false;
    this.renderer.setSize(width, height, false);
    return true;
  }

  dispose(): void {
    this.lifetime.abort();
    clearTimeout(this.outageTimer);
    this.resizeObserver.disconnect();
    this.renderer.dispose();
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
    this.canvas.remove();
  }

  private setContextLost(isLost: boolean): void {
    this.contextLost = isLost;
    this.longestSide = undefined;
    clearTimeout(this.outageTimer);
    if (isLost) this.outageTimer = setTimeout(() => this.listeners.onContext('out'), OUTAGE_MS);
    this.listeners.onContext(isLost ? 'lost' : 'restored');
  }
}
