import { type Command, subjectsAdded } from '../../document/commands/commands.ts';
import { type Selection, sizeOf } from '../../document/commands/selection.ts';
import { needsNewRun } from '../../document/history/caption.ts';
import { byKind, NOUNS } from '../../scene/kinds.ts';
import type { SphereChanges, SphereInput, Vector } from '../../scene/types.ts';
import type { SceneControl } from '../scenes/scene-control.ts';
import type { Core } from '../state/core.ts';
import { selectedId, selectNone } from '../state/selection.ts';
import { newStroke } from '../state/strokes.ts';

/** Edits what is selected, for the pointer, the panel and the keys alike. Each action is one step of undo. */
export class SelectionControl {
  /** Whether a click or a box adds to the selection, as with Shift. */
  isAdding = false;
  /** Each addition builds on the one before, which may not have been answered yet. */
  private lastAddition: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly core: Pick<Core, 'state' | 'simulation'>,
    private readonly scenes: Pick<SceneControl, 'edit' | 'runAgain'>,
  ) {}

  /** Changes the selected spheres. */
  async set(changes: SphereChanges, stroke?: number): Promise<void> {
    const { scene, status } = this.core.state.current;
    const ids = this.selection.spheres;
    if (ids.length === 0) return;
    const command: Command =
      ids.length > 1 ? { type: 'setMany', ids, changes } : { type: 'set', id: ids[0], changes };
    if (status && needsNewRun(scene, status.recipe, changes)) {
      const shared = stroke ?? newStroke();
      await this.scenes.edit([command], shared);
      await this.scenes.runAgain(shared);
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
    await this.scenes.edit(
      [
        { type: 'moveMany', selection, by },
        { type: 'makeRoom', ids: selection.spheres },
      ],
      stroke,
    );
  }

  async remove(selection = this.selection): Promise<void> {
    if (sizeOf(selection) === 0) return;
    if (selection === this.selection) selectNone(this.core.state);
    const { spheres, walls, zones } = selection;
    await this.scenes.edit([
      ...(spheres.length > 0 ? [{ type: 'removeMany', ids: spheres } as const] : []),
      ...walls.map((id): Command => ({ type: 'removeWall', id })),
      ...zones.map((id): Command => ({ type: 'removeZone', id })),
    ]);
  }

  /** Makes one cluster of the selected spheres. */
  async stick(): Promise<void> {
    const ids = this.selection.spheres;
    if (ids.length < 2) return;
    await this.scenes.edit([
      { type: 'stick', ids },
      { type: 'makeRoom', ids },
    ]);
  }

  /** Adds a sphere where there is room. Like the two below, it selects what it has added. */
  insert(sphere: SphereInput): Promise<void> {
    return this.add(async () => [{ type: 'addMany', spheres: [sphere] }]);
  }

  duplicate(): Promise<void> {
    return this.add(async () => (sizeOf(this.selection) > 0 ? this.planCopies(this.selection) : []));
  }

  /** Adds the spheres, walls and zones of a scene. */
  paste(text: string): Promise<void> {
    return this.add(() => this.planCopies(text));
  }

  /** As scene JSON. */
  toText(selection = this.selection): Promise<string> {
    return this.core.simulation.call({ type: 'copy', selection });
  }

  get selection(): Selection {
    return this.core.state.current.selection;
  }

  private planCopies(source: Selection | string): Promise<Command[]> {
    return this.core.simulation.call({ type: 'planCopies', source });
  }

  private add(plan: () => Promise<Command[]>): Promise<void> {
    const work = this.lastAddition.then(async () => {
      const commands = await plan();
      if (commands.length === 0) return;
      const ids = await this.scenes.edit(commands);
      const subjects = subjectsAdded(commands);
      const selection = byKind((kind) => ids.filter((_, at) => subjects[at] === NOUNS[kind]));
      this.core.state.update({ selection });
    });
    this.lastAddition = work.catch(() => undefined);
    return work;
  }
}
