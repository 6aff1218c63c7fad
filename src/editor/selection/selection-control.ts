import { type Command, kindsAdded } from '../../document/commands/commands.ts';
import { type Add, addPart } from '../../document/commands/part-commands.ts';
import type { CopiedText } from '../../document/copies.ts';
import { needsNewRun } from '../../document/history/caption.ts';
import { type Selection, sizeOf } from '../../document/parts/selection.ts';
import { byKind } from '../../scene/kinds.ts';
import type { SphereChanges, SphereInput, Vector } from '../../scene/types.ts';
import type { SceneControl } from '../scenes/scene-control.ts';
import { newStroke } from '../scenes/strokes.ts';
import type { Core } from '../state/core.ts';
import { selectedId, selectNone } from '../state/selection.ts';

/** Edits what is selected, for the pointer, the panel and the keys alike. Each action is one step of undo. */
export class SelectionControl {
  /** Whether a click or a box adds to the selection, as with Shift. */
  isAdding = false;
  /** Each addition builds on the one before, which may not have been answered yet. */
  private lastAddition: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly core: Pick<Core, 'state' | 'simulation'>,
    private readonly scenes: Pick<SceneControl, 'edit' | 'reset'>,
  ) {}

  /** Changes the selected spheres. */
  async set(changes: SphereChanges, stroke?: number): Promise<void> {
    const { scene, status } = this.core.state.current;
    const ids = this.selection.spheres;
    if (ids.length === 0) return;
    const command: Command = { type: 'set', kind: 'spheres', ids, changes };
    if (status && needsNewRun(scene, status.recipe, changes)) {
      const shared = stroke ?? newStroke();
      await this.scenes.edit([command], shared);
      await this.scenes.reset(shared);
    } else await this.scenes.edit([command], stroke);
  }

  /** Puts the sphere that is selected alone at the nearest room to a place. */
  async place(changes: Partial<Vector>, stroke?: number): Promise<void> {
    const id = selectedId(this.core.state.current, 'spheres');
    if (id !== null) await this.scenes.edit([{ type: 'place', id, changes }], stroke);
  }

  async move(by: Vector, stroke?: number): Promise<void> {
    const { selection } = this;
    if (sizeOf(selection) === 0) return;
    await this.scenes.edit([{ type: 'move', selection, by }], stroke);
  }

  async remove(selection = this.selection): Promise<void> {
    if (sizeOf(selection) === 0) return;
    if (selection === this.selection) selectNone(this.core.state);
    await this.scenes.edit([{ type: 'remove', selection }]);
  }

  /** Makes one cluster of the selected spheres. */
  async stick(): Promise<void> {
    const ids = this.selection.spheres;
    if (ids.length < 2) return;
    await this.scenes.edit([{ type: 'stick', ids }]);
  }

  /** Adds a sphere where there is room. Like the two below, it selects what it has added. */
  insert(sphere: SphereInput): Promise<void> {
    return this.add(async () => addPart('spheres', sphere));
  }

  duplicate(): Promise<void> {
    return this.add(async () => (sizeOf(this.selection) > 0 ? this.planCopies(this.selection) : null));
  }

  /** Adds the parts of a scene. */
  paste(text: string): Promise<void> {
    return this.add(() => this.planCopies(text));
  }

  /** The selected parts, as scene JSON. */
  toText(selection = this.selection): Promise<CopiedText> {
    return this.core.simulation.call({ type: 'copy', selection });
  }

  get selection(): Selection {
    return this.core.state.current.selection;
  }

  private planCopies(source: Selection | string): Promise<Add> {
    return this.core.simulation.call({ type: 'planCopies', source });
  }

  private add(plan: () => Promise<Add | null>): Promise<void> {
    const work = this.lastAddition.then(async () => {
      const command = await plan();
      if (!command) return;
      const ids = await this.scenes.edit([command]);
      const kinds = kindsAdded([command]);
      const selection = byKind((kind) => ids.filter((_, at) => kinds[at] === kind));
      this.core.state.update({ selection });
    });
    this.lastAddition = work.catch(() => undefined);
    return work;
  }
}
