import type { Projector } from '../../view/table-view.ts';
import type { Editor } from '../editor.ts';
import { observeChanges, observeSizes } from '../widgets/dom.ts';
import { type Box, boxOfDisc, boxOfElement, type Obstacle, overlaps } from './obstacles.ts';
import type { TagRequest } from './tag-layout.ts';

/** The parts of a tag's text, in order. Each is in an element of the class `carom-tag-NAME`. */
export const TAG_PARTS = ['id', 'label', 'count', 'mass', 'speed', 'amount'] as const;
/** With more free spheres than this, only the selected one has a tag and a handle. */
export const MOST_TAGGED = 40;

/** Something on the table that has a tag. */
export interface TagSubject extends Pick<TagRequest, 'subject' | 'toward' | 'outline'> {
  key: string;
  /** A sphere's colour, which is shown as a dot before its name. */
  color?: string;
  text: Partial<Record<(typeof TAG_PARTS)[number], string>>;
}

/** What a feature has drawn over the table, in client pixels. */
export interface Marks {
  /** No tag covers these. */
  obstacles: Obstacle[];
  /** A tag covers these only if it has no other place. */
  shunned?: Obstacle[];
  /** Tags that the feature asks for. */
  subjects?: TagSubject[];
  /** The ids of spheres that the feature wants named. */
  mentioned?: number[];
}

/** The screen as a marker finds it, in client pixels. */
export interface MarkContext {
  stage: Box;
  project: Projector;
  /** What the earlier markers have drawn. */
  marks: Marks[];
  /** The obstacles of those marks, and the parts of the interface that lie over the table. */
  taken(): Obstacle[];
  /** The spheres in view, unless they are a crowd. */
  spheres(): Box[];
}

/** Brings a feature's drawing up to date. Null while it draws nothing. */
type Marker = (context: MarkContext) => Marks | null;

/** Among more spheres than these, labels ignore the spheres: they would never find room, or come to rest. */
const MOST_SHUNNED = { paused: 2000, playing: 150 };
/** The parts of the interface that lie over the table, and would hide a label. */
const COVERS = `.carom-panel, .carom-selection-sheet, .carom-heading, .carom-strip, .carom-kinds, .carom-toolbar,
  .carom-dock, .carom-dock-buttons, .carom-legend, .carom-hint:not(.carom-gone), .carom-notices > *`;
/** Elements whose size changes when a cover inside them comes or goes. */
const HOLDERS = '.carom-notes, .carom-notices, .carom-hint';

/** Redraws all that features draw over the table in one pass, so that each can keep clear of those before it. */
export class MarkBoard {
  private readonly markers: Marker[] = [];
  private readonly lastMarkers: Marker[] = [];
  /** The covers as last measured, so that the page is not measured at each frame, and where the stage then was. */
  private covers: { boxes: Box[]; x: number; y: number } | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly root: HTMLElement,
  ) {
    const sizes = observeSizes(editor.signal, () => {
      this.covers = null;
      this.update();
    });
    // An observer that starts anew reports at once, and so has the covers measured again.
    const observeCovers = (): void => {
      this.covers = null;
      sizes.disconnect();
      for (const part of [root, ...root.querySelectorAll(`${COVERS}, ${HOLDERS}`)]) sizes.observe(part);
    };
    // The root's classes say how the parts are laid out, and the sheet comes and goes.
    observeChanges(
      editor.signal,
      root,
      { childList: true, attributeFilter: ['class', 'style'] },
      observeCovers,
    );
    observeCovers();
    editor.loop.onDraw(() => this.update());
  }

  /** A marker that is `last` gives way to all the others. */
  add(marker: Marker, { last = false } = {}): void {
    (last ? this.lastMarkers : this.markers).push(marker);
  }

  /** Call it when marks have changed and the table's picture has not. */
  update(): void {
    const stage = boxOfElement(this.editor.stage);
    const project = this.editor.view.projector();
    const marks: Marks[] = [];
    let spheres: Box[] | undefined;
    const context: MarkContext = {
      stage,
      project,
      marks,
      taken: () => [...this.coverBoxes(stage), ...marks.flatMap(({ obstacles }) => obstacles)],
      spheres: () => {
        spheres ??= this.sphereBoxes(project).filter((box) => overlaps(box, stage));
        return spheres;
      },
    };
    for (const marker of [...this.markers, ...this.lastMarkers]) {
      const drawn = marker(context);
      if (drawn) marks.push(drawn);
    }
  }

  /** In client pixels, as is `stage`, which moves when a host page scrolls. */
  private coverBoxes({ x, y }: Box): Box[] {
    if (this.covers?.x !== x || this.covers.y !== y) {
      const boxes = Array.from(this.root.querySelectorAll(COVERS), boxOfElement);
      this.covers = { boxes: boxes.filter(({ width }) => width > 0), x, y };
    }
    return this.covers.boxes;
  }

  private sphereBoxes(project: Projector): Box[] {
    const { view, state } = this.editor;
    const { spheres } = view;
    if (spheres.count > MOST_SHUNNED[state.current.paused ? 'paused' : 'playing']) return [];
    return [...Array(spheres.count).keys()]
      .flatMap(
        (at) => view.screenDisc({ x: spheres.x(at), y: spheres.y(at) }, spheres.radius[at], project) ?? [],
      )
      .map(boxOfDisc);
  }
}
