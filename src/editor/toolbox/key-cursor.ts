import { stepped } from '../../document/placing/points.ts';
import type { Vector } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import { axisToward } from '../input/arrow-keys.ts';
import { ontoTable } from '../input/snapping.ts';
import type { Pointing } from '../input/tool-point.ts';
import { describePlace } from '../text/format.ts';
import type { ToolKeys } from './tool.ts';
import type { Toolbox } from './toolbox.ts';

/** With Shift, a step is this share of a square of the grid. */
const FINE_STEP = 0.1;
/** Where the squares are too large to build by, a step is halved, to give about this many across the table. */
const FEWEST_STEPS = 16;

/** Stands in for a pointer: the arrows move it, Enter presses it and releases it, and Esc cancels. */
export class KeyCursor {
  private place: Vector = { x: 0, y: 0 };
  private pressedAt: Vector | null = null;
  isShown = false;

  constructor(
    private readonly editor: Editor,
    private readonly tools: Toolbox,
  ) {
    const { signal, state, stage } = editor;
    tools.drawCursor = (sketch): void => {
      if (this.isShown && tools.tool && !tools.tool.keys) sketch.cross(this.place, tools.height);
    };
    stage.addEventListener('keydown', (event) => this.onKeyDown(event), { signal });
    stage.addEventListener('pointerdown', () => this.hide(), { signal });
    state.watch(['tool'], ({ status, toolHint }) => {
      const label = tools.info?.label;
      const how = tools.info?.keyHint ?? 'The arrows move the cursor, and Enter presses and releases it.';
      const keys = tools.tool ? ` ${toolHint || tools.info?.hint}. ${how}` : '';
      if (status && label) editor.say(`${label} tool.${keys}`);
    });
  }

  /** Hands a key to a tool that has its own use for the keys. Says whether the chosen tool has such a use. */
  offer(press: (keys: ToolKeys) => unknown): boolean {
    const keys = this.tools.tool?.keys;
    if (!keys) return false;
    this.editor.report(press(keys));
    this.tools.redraw();
    return true;
  }

  /** `onScreen` has y up. */
  step(onScreen: Vector, isFine: boolean): void {
    if (this.offer((keys) => keys.arrow(onScreen, isFine ? 'fine' : 'plain'))) return;
    const { tools } = this;
    const { view, state } = this.editor;
    const table = state.current.status?.settings.table;
    if (!table) return;
    const isCoarse = view.gridSpacing * FEWEST_STEPS > Math.max(table.width, table.height);
    const stride = view.gridSpacing * (isFine ? FINE_STEP : isCoarse ? 0.5 : 1);
    const direction = axisToward(view, onScreen);
    this.place = ontoTable(stepped(this.place, direction, stride), table);
    const pointing = this.pointing();
    if (!pointing) return;
    if (tools.input === 'keys') tools.move(pointing);
    else tools.hover(pointing);
    this.editor.say(`${describePlace(this.place)} ${tools.describe() ?? ''}`.trim());
  }

  /** Says whether there was anything to cancel. */
  escape(): boolean {
    const hadAny = this.tools.escape();
    if (hadAny) this.editor.say('Cancelled.');
    return hadAny;
  }

  private onKeyDown(event: KeyboardEvent): void {
    const { tools } = this;
    if (event.key !== 'Enter' || event.repeat || event.target !== event.currentTarget || !tools.tool) return;
    event.preventDefault();
    if (this.offer((keys) => keys.enter())) return;
    const pointing = this.pointing(event);
    if (!pointing) return;
    if (tools.input === 'keys') tools.commit(pointing);
    else {
      this.pressedAt = this.place;
      tools.begin(pointing);
      this.editor.say('Pressed. Move with the arrows, and press Enter to release.');
    }
  }

  /** Shows the cursor, and gives its place. Null if it is behind the camera. */
  private pointing({ shiftKey: shift = false, altKey: alt = false } = {}): Pointing | null {
    const { tools, pressedAt } = this;
    const table = this.editor.state.current.status?.settings.table;
    if (table) this.place = ontoTable(this.place, table);
    const { place } = this;
    const client = this.editor.view.screenPoint(place, tools.height);
    const isDrag = tools.input === 'keys' && (place.x !== pressedAt?.x || place.y !== pressedAt.y);
    this.isShown = true;
    return client && { client, place, input: 'keys', shift, alt, isDrag };
  }

  private hide(): void {
    this.isShown = false;
    this.tools.redraw();
  }
}
