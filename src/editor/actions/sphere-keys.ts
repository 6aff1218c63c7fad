import type { Command } from '../../document/commands/commands.ts';
import { type Gesture, keepOnTable, stepped } from '../../document/commands/gestures.ts';
import { type Selection, sizeOf } from '../../document/commands/selection.ts';
import { MOTION_STRIDE } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { SphereState, Vector } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import { guided, guidedPlace, snapSpacing, speedPerMetre } from '../input/snapping.ts';
import { nearestAxis, nextId, strides } from '../input/steps.ts';
import { describeSelection, select, selectedId, selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { KeyStrokes } from '../state/strokes.ts';
import { type Announcer, describePlace, describeVelocity } from './announcer.ts';

/** The simulated seconds that the engine's hand needs to bring a sphere to a place. */
const SETTLING_SECONDS = 0.5;

/** A held key can outrun a large selection, which would then move on long after it is let go. */
const MOST_MOVES_UNDER_WAY = 8;

interface Hold {
  id: number;
  to: Vector;
  /** The simulated time of the last key. */
  since: number;
  era: number;
}

/** Selecting, moving and throwing from the keyboard. Directions are on the screen, with y up. */
export class SphereKeys {
  private frame: Frame | null = null;
  private hold: Hold | null = null;
  private readonly strokes = new KeyStrokes();
  /** Each key builds on the result of the one before. */
  private queue: Promise<void> = Promise.resolve();
  private movesUnderWay = 0;
  /** What the last stroke of `moveAll` was for. */
  private moved: Selection | null = null;
  private onStatus: (() => void) | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly announcer: Announcer,
  ) {
    editor.onFrame((frame) => {
      this.frame = frame;
    });
    editor.state.watch(['status', 'paused', 'selection'], (state) => {
      if (this.hold && this.isOver(this.hold, state)) this.letGo();
      this.onStatus?.();
    });
  }

  selectNext(step: 1 | -1): void {
    const { state } = this.editor;
    const id = this.frame && nextId(this.frame.traits.ids, selectedId(state.current, 'spheres'), step);
    if (id === null) this.announcer.say('There are no spheres on the table');
    select(state, 'spheres', id);
  }

  /** As with the pointer, a running sphere is pulled and put down, while a paused one or a peg is placed. */
  move(onScreen: Vector): Promise<void> {
    return this.withSelected(onScreen, async (sphere, direction, { paused, status, speed }) => {
      if (!status) return;
      const { id } = sphere;
      const { table } = status.settings;
      const from = this.hold?.to ?? (paused ? sphere : this.shownPosition(sphere));
      const stride = snapSpacing(this.editor) ?? strides(table, speed).distance;
      const to = keepOnTable(guidedPlace(this.editor, stepped(from, direction, stride)), sphere, table);
      if (paused || sphere.fixed) await this.send('move', { type: 'place', id, changes: to });
      else {
        if (!this.hold) this.gesture({ type: 'take', id });
        this.hold = { id, to, since: status.time, era: status.era };
        this.gesture({ type: 'move', id, to });
      }
      // There may have been no room there.
      this.announcer.say(
        describePlace((paused && this.editor.state.current.status?.selected.first.spheres) || to),
      );
    });
  }

  /** Moves all that is selected by one stride, or by a tenth of one. */
  moveAll(onScreen: Vector, isFine = false): Promise<void> {
    const { editor } = this;
    const { status, speed, selection } = editor.state.current;
    if (selectedId({ selection }, 'spheres') !== null && !isFine) return this.move(onScreen);
    if (!status || sizeOf(selection) === 0 || this.movesUnderWay >= MOST_MOVES_UNDER_WAY) return this.queue;
    const stride =
      (snapSpacing(editor) ?? strides(status.settings.table, speed).distance) / (isFine ? 10 : 1);
    const by = stepped(
      { x: 0, y: 0 },
      nearestAxis(editor.view.tableDirection(onScreen.x, -onScreen.y)),
      stride,
    );
    if (selection !== this.moved) this.strokes.next('');
    this.moved = selection;
    this.movesUnderWay++;
    return editor.selected
      .move(by, this.strokes.next('move all'))
      .then(() => this.announcer.say(`Moved ${describeSelection(selection)}.`))
      .finally(() => this.movesUnderWay--);
  }

  /** Adds to the selected sphere's velocity; without a direction, stops it. */
  push(onScreen: Vector | null): Promise<void> {
    return this.withSelected(onScreen, async (sphere, direction, { paused, status, speed, instruments }) => {
      if (!status) return;
      if (sphere.fixed) return this.announcer.say('A fixed sphere cannot be thrown');
      const { id } = sphere;
      const fromRest = this.hold !== null || !onScreen;
      this.letGo();
      // A sphere that stands still would not show where it is aimed.
      if (paused && onScreen) this.editor.setInstruments({ velocityArrows: true });
      // With snapping, a key moves the arrow's tip by one square of the grid.
      const square = (snapSpacing(this.editor) ?? 0) * (speedPerMetre(this.editor, sphere.mass) ?? 0) || null;
      const stride = square ?? strides(status.settings.table, speed).speed;
      const from = paused && !fromRest ? { x: sphere.vx, y: sphere.vy } : { x: 0, y: 0 };
      const to = guided(stepped(from, direction, stride), square, instruments.lineLock);
      // A running sphere may have bounced since the page last heard of it, so the worker does the adding.
      const base = fromRest ? { vx: 0, vy: 0 } : instruments.lineLock ? { vy: 0 } : {};
      await this.send(
        'push',
        paused
          ? { type: 'set', id, changes: { vx: to.x, vy: to.y } }
          : { type: 'throw', id, changes: base, by: to },
      );
      const { vx, vy } = this.editor.state.current.status?.selected.first.spheres ?? sphere;
      this.announcer.say(describeVelocity({ x: vx, y: vy }));
    });
  }

  private send(kind: 'move' | 'push', command: Command & { id: number }): Promise<unknown> {
    return this.editor.scenes.edit([command], this.strokes.next(`${kind} ${command.id}`));
  }

  private withSelected(
    onScreen: Vector | null,
    act: (sphere: SphereState, direction: Vector, state: EditorState) => Promise<void>,
  ): Promise<void> {
    const { editor } = this;
    const id = selectedId(editor.state.current, 'spheres');
    const direction = onScreen
      ? nearestAxis(editor.view.tableDirection(onScreen.x, -onScreen.y))
      : { x: 0, y: 0 };
    const work = async (): Promise<void> => {
      const sphere = id === null ? null : await this.inspected(id);
      if (!sphere) return;
      editor.state.update({ hasDragged: true });
      await act(sphere, direction, editor.state.current);
    };
    this.queue = this.queue.then(() => editor.report(work()));
    return this.queue;
  }

  /** Waits for a status that describes the sphere; null if it is no longer selected. */
  private inspected(id: number): Promise<SphereState | null> {
    return new Promise((resolve) => {
      this.onStatus = () => {
        const { current } = this.editor.state;
        const isSelected = selectedId(current, 'spheres') === id;
        const sphere = selectedPart(current, 'spheres');
        if (isSelected && !sphere) return;
        this.onStatus = null;
        resolve(isSelected && sphere ? sphere : null);
      };
      this.onStatus();
    });
  }

  /** A frame is fresher than a status. */
  private shownPosition(sphere: SphereState): Vector {
    const index = this.frame?.traits.ids.indexOf(sphere.id) ?? -1;
    if (!this.frame || index < 0 || sphere.fixed) return sphere;
    return { x: this.frame.motion[index * MOTION_STRIDE], y: this.frame.motion[index * MOTION_STRIDE + 1] };
  }

  private isOver({ id, since, era }: Hold, { paused, selection, status }: EditorState): boolean {
    if (paused || selectedId({ selection }, 'spheres') !== id || status?.era !== era) return true;
    return status.time < since || status.time > since + SETTLING_SECONDS;
  }

  private letGo(): void {
    if (this.hold) this.gesture({ type: 'letGo', id: this.hold.id, velocity: { x: 0, y: 0 } });
    this.hold = null;
  }

  private gesture(gesture: Gesture): void {
    this.editor.simulation.notify({ type: 'gesture', gesture });
  }
}
