import type { App } from '../app.ts';

/** Up to this many spheres, the highlight follows spheres that pass under a resting pointer. */
const LARGEST_TRACKED_COUNT = 2000;

/** The highlight and the cursor that show what can be grabbed. */
export class Hover {
  private pointer: PointerEvent | null = null;
  private hoveredId: number | null = null;

  constructor(
    private readonly app: App,
    private readonly stage: HTMLElement,
  ) {
    app.loop.onDraw(() => {
      if ((app.state.current.status?.count ?? 0) <= LARGEST_TRACKED_COUNT) this.follow(this.pointer);
    });
  }

  /** Null when no pointer is hovering. */
  follow(pointer: PointerEvent | null): void {
    this.pointer = pointer?.pointerType === 'touch' ? null : pointer;
    const { view } = this.app;
    const id = (this.pointer && view.pick(this.pointer.clientX, this.pointer.clientY))?.id ?? null;
    if (id === this.hoveredId) return;
    this.hoveredId = id;
    view.setHovered(id);
    this.stage.classList.toggle('carom-can-grab', id !== null);
  }
}
