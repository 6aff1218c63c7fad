import { isPiston } from '../../scene/parts.ts';
import type { Editor } from '../editor.ts';
import { targetOf } from './target.ts';

/** Up to this many spheres, the highlight follows spheres that pass under a resting pointer. */
const LARGEST_TRACKED_COUNT = 2000;

/** The highlight and the cursor that show what can be grabbed or clicked. */
export class Hover {
  private pointer: PointerEvent | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly stage: HTMLElement,
  ) {
    editor.loop.onDraw(() => {
      if (this.pointer && (editor.state.current.status?.count ?? 0) <= LARGEST_TRACKED_COUNT)
        this.follow(this.pointer);
    });
  }

  /** Null when no pointer is hovering. */
  follow(pointer: PointerEvent | null): void {
    this.pointer = pointer?.pointerType === 'touch' ? null : pointer;
    const { view } = this.editor;
    const { sphere, wall } = this.pointer ? targetOf(view, this.pointer) : {};
    view.highlight('spheres', { hovered: sphere?.id ?? null });
    view.highlight('walls', { hovered: wall?.id ?? null });
    const canGrab = wall ? isPiston(wall.wall) : sphere !== undefined;
    this.stage.classList.toggle('carom-can-grab', canGrab);
    this.stage.classList.toggle('carom-can-click', wall !== undefined && !canGrab);
  }
}
