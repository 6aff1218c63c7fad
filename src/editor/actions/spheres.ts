import type { Command } from '../../document/commands/commands.ts';
import { setPart } from '../../document/commands/part-commands.ts';
import { NOTHING_SELECTED, type Selection, sizeOf } from '../../document/parts/selection.ts';
import { keepOnTable, stepped } from '../../document/placing/points.ts';
import { NO_SPIN } from '../../scene/spheres.ts';
import type { SphereState, Table, Vector } from '../../scene/types.ts';
import { ZERO } from '../../scene/vector.ts';
import { forEveryone } from '../action.ts';
import type { Action, Editor } from '../editor.ts';
import { ARROWS, axisToward, directionOf, nextId, strides, withPrefix } from '../input/arrow-keys.ts';
import { constrain, constrainPlace, snapSpacing, speedPerMetre } from '../input/snapping.ts';
import { addSphere, drawnCentre } from '../parts/spheres.ts';
import { KeyStrokes } from '../scenes/strokes.ts';
import { burstEnergy, describeSelection, select, selectedId, selectedPart } from '../state/selection.ts';
import { type EditorState, mayHandle, mayThrow } from '../state/state.ts';
import { describePlace, describeVelocity } from '../text/format.ts';
import type { KeyCursor } from '../toolbox/key-cursor.ts';

/** The simulated seconds that the engine's hand needs to bring a sphere to a place. */
const SETTLING_SECONDS = 0.5;

/** A held key can outrun a large selection, which would then move on long after it is let go. */
const MOST_MOVES_UNDER_WAY = 8;

/** Selecting, moving and throwing from the keyboard. Directions are on the screen, with y up. */
export class SphereKeys {
  private readonly strokes = new KeyStrokes();
  /** Each key builds on the result of the one before. */
  private queue: Promise<void> = Promise.resolve();
  private movesUnderWay = 0;
  /** The selection that `moveAll` last moved. Another selection begins another step of undo. */
  private moved: Selection | null = null;
  private onStatus: (() => void) | null = null;

  constructor(private readonly editor: Editor) {
    editor.state.watch(['status', 'selection'], () => this.onStatus?.());
  }

  /** As with the pointer, a running sphere is pulled and put down, while a paused one or a peg is placed. */
  move(onScreen: Vector): Promise<void> {
    return this.withSelected(onScreen, async (sphere, direction, table) => {
      const { editor } = this;
      const { paused, speed, tool } = editor.state.current;
      const { id } = sphere;
      const isHandled = mayHandle(editor.state.current, id);
      if (!isHandled && tool !== 'select')
        return editor.showToast('In this scene the hand may not take that sphere');
      const isPlaced = paused || sphere.fixed || !isHandled;
      const from = editor.hold.goal ?? ((!isPlaced && drawnCentre(editor.view, id)) || sphere);
      const stride = snapSpacing(editor) ?? strides(table, speed).distance;
      const to = keepOnTable(constrainPlace(editor, stepped(from, direction, stride)), sphere, table);
      if (isPlaced) await this.send('move', id, { type: 'place', id, changes: to });
      else editor.hold.pull({ kind: 'spheres', id }, to, SETTLING_SECONDS);
      // The sphere may have ended up elsewhere, for lack of room.
      editor.say(describePlace((paused && editor.state.current.status?.selected.first.spheres) || to));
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
    const by = stepped(ZERO, axisToward(editor.view, onScreen), stride);
    if (selection !== this.moved) this.strokes.next('');
    this.moved = selection;
    this.movesUnderWay++;
    return editor.selected
      .move(by, this.strokes.next('move all'))
      .then(() => this.editor.say(`Moved ${describeSelection(selection)}.`))
      .finally(() => this.movesUnderWay--);
  }

  /** Adds to the selected sphere's velocity; without a direction, stops it and its spin. */
  push(onScreen: Vector | null): Promise<void> {
    return this.withSelected(onScreen, async (sphere, direction, table) => {
      const { paused, speed, instruments } = this.editor.state.current;
      if (sphere.fixed) return this.editor.say('A fixed sphere cannot be thrown');
      const { id } = sphere;
      if (!mayThrow(this.editor.state.current, id))
        return this.editor.showToast('In this scene that sphere may not be thrown');
      const fromRest = this.editor.hold.goal !== undefined || !onScreen;
      this.editor.hold.letGo();
      // A sphere that stands still would not show where it is aimed.
      if (paused && onScreen) this.editor.setInstruments({ velocityArrows: true });
      // With snapping, a key moves the arrow's tip by one square of the grid.
      const square = (snapSpacing(this.editor) ?? 0) * (speedPerMetre(this.editor, sphere.mass) ?? 0) || null;
      const stride = square ?? strides(table, speed).speed;
      const from = paused && !fromRest ? { x: sphere.vx, y: sphere.vy } : ZERO;
      const to = constrain(stepped(from, direction, stride), square, instruments.lineLock);
      // A running sphere may have bounced since the page last heard of it, so the worker does the adding.
      const base = fromRest ? { vx: 0, vy: 0 } : instruments.lineLock ? { vy: 0 } : {};
      const spin = onScreen ? {} : NO_SPIN;
      const thrown: Command = { type: 'throw', id, changes: { ...base, ...spin }, by: to };
      await this.send('push', id, paused ? setPart('spheres', id, { vx: to.x, vy: to.y, ...spin }) : thrown);
      const { vx, vy } = this.editor.state.current.status?.selected.first.spheres ?? sphere;
      this.editor.say(describeVelocity({ x: vx, y: vy }));
    });
  }

  private send(kind: 'move' | 'push', id: number, command: Command): Promise<unknown> {
    return this.editor.scenes.edit([command], this.strokes.next(`${kind} ${id}`));
  }

  private withSelected(
    onScreen: Vector | null,
    act: (sphere: SphereState, direction: Vector, table: Table) => Promise<void>,
  ): Promise<void> {
    const { editor } = this;
    const id = selectedId(editor.state.current, 'spheres');
    const direction = onScreen ? axisToward(editor.view, onScreen) : ZERO;
    const work = async (): Promise<void> => {
      const sphere = id === null ? null : await this.inspected(id);
      const { status } = editor.state.current;
      if (!sphere || !status) return;
      editor.state.update({ hasDragged: true });
      await act(sphere, direction, status.settings.table);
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
}

const group = 'Spheres';

const hasSphere = (state: EditorState): boolean => selectedId(state, 'spheres') !== null;

function selectNext(editor: Editor, step: 1 | -1): void {
  const { state, view } = editor;
  const id = nextId(view.spheres.ids, selectedId(state.current, 'spheres'), step);
  if (id === null) editor.say('There are no spheres on the table');
  select(state, 'spheres', id);
}

export const BURST: Action = {
  name: 'Burst',
  keys: ['b'],
  help: { group, text: 'Burst its cluster' },
  applies: (state) => burstEnergy(state) !== undefined,
  async run({ state, scenes }) {
    const [id] = state.current.selection.spheres;
    const joules = burstEnergy(state.current);
    if (joules !== undefined) await scenes.edit([{ type: 'burst', id, joules }]);
  },
};

export function sphereActions(spheres: SphereKeys, cursor: KeyCursor): Action[] {
  return [
    {
      name: 'Select the next sphere',
      keys: ['n', 'p'],
      repeats: true,
      help: { group, keys: ['N', 'P'], text: 'Select the next, or the previous' },
      isAllowed: forEveryone,
      run(editor, chord) {
        const step = chord === 'n' ? 1 : -1;
        // The arrows are then to go to the sphere, and not to a control.
        editor.focusTable();
        if (!cursor.offer((keys) => keys.next(step))) selectNext(editor, step);
      },
    },
    {
      name: 'Move the sphere',
      keys: ARROWS,
      repeats: true,
      help: { group, keys: ['Arrows'], text: 'Move the selected sphere' },
      applies: hasSphere,
      run: (_, chord) => spheres.move(directionOf(chord)),
    },
    {
      name: 'Throw the sphere',
      keys: withPrefix('shift+', ARROWS),
      repeats: true,
      help: { group, keys: ['Shift+Arrows'], text: 'Throw it, harder with each press' },
      isAllowed: forEveryone,
      applies: hasSphere,
      run: (_, chord) => spheres.push(directionOf(chord)),
    },
    {
      name: 'Stop the sphere',
      keys: ['0'],
      help: { group, text: 'Stop it' },
      isAllowed: forEveryone,
      run: () => spheres.push(null),
    },
    {
      name: 'Insert a sphere',
      keys: ['i'],
      help: { group, text: 'Insert one at the centre' },
      run(editor) {
        editor.focusTable();
        return addSphere(editor, ZERO);
      },
    },
    BURST,
    {
      name: 'Select none',
      keys: ['escape'],
      help: { group, text: 'Select none' },
      isAllowed: forEveryone,
      run: ({ state }) => cursor.escape() || state.update({ selection: NOTHING_SELECTED, message: null }),
    },
  ];
}
