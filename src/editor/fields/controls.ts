import type { Controller, GUI } from 'lil-gui';
import { checkValue } from '../../scene/check-fields.ts';
import { describeValue } from '../../scene/error.ts';
import type { Editor } from '../editor.ts';
import { KeyStrokes } from '../scenes/strokes.ts';
import type { EditorState } from '../state/state.ts';
import { element, labelled, setText } from '../widgets/dom.ts';
import { complain, tryValue } from './complaints.ts';
import {
  type Cell,
  ChoiceController,
  ReadoutController,
  SwatchController,
  TextController,
  ToggleController,
} from './controllers.ts';
import type { FieldBox } from './field-box.ts';
import { NumberController, type NumberRange } from './number-controller.ts';

export type Condition = (state: EditorState) => boolean;

/** A condition that, once it has held, goes on holding until another scene opens. */
export function untilNextScene(holds: Condition): Condition {
  let heldIn: number | undefined;
  return (state) => {
    if (holds(state)) heldIn = state.scene.id;
    return heldIn === state.scene.id;
  };
}

/** Ties a control to the editor. */
export interface Binding<Value> {
  /** The value to show. The control is hidden while this is undefined. */
  read(state: EditorState): Value | undefined;
  /** Makes the change. An error becomes a message, and the control goes back to the true value. */
  write(value: Value, stroke?: number): unknown;
  /** Whether the parts that the control stands for differ. */
  isMixed?: Condition;
  tooltip?: string;
}

/** Builds the rows of one lil-gui folder, and keeps them in step with the editor's state. */
export class Controls {
  readonly editor: Editor;
  private readonly refreshers: ((state: EditorState) => void)[] = [];
  /** A row or a folder shows while all of its conditions hold. */
  private readonly conditions = new Map<Controller | GUI, Condition[]>();
  private scrollBefore: number | null = null;

  constructor(
    readonly box: FieldBox,
    readonly gui: GUI,
  ) {
    this.editor = box.editor;
  }

  refresh(): void {
    const state = this.editor.state.current;
    for (const refresh of this.refreshers) refresh(state);
    for (const [row, conditions] of this.conditions) {
      if (!this.box.wouldShift(row.domElement)) row.show(conditions.every((holds) => holds(state)));
    }
  }

  /** `title` may follow the state. */
  folder(title: string | ((state: EditorState) => string), { open = false } = {}): Controls {
    const titleOf = typeof title === 'string' ? (): string => title : title;
    const folder = new Controls(this.box, this.gui.addFolder(titleOf(this.editor.state.current)).open(open));
    const { $title, $children } = folder.gui;
    // Two folders may each have a control of the same name.
    labelled($children, 'group', titleOf(this.editor.state.current));
    this.refreshers.push((state) => {
      setText($title, titleOf(state));
      folder.refresh();
    });
    return folder;
  }

  /** A value outside the range's `limits` is refused. An empty field is written as null if it is `clearable`. */
  number<Value extends number | null = number>(
    label: string,
    spec: NumberRange & Binding<Value>,
  ): Controller {
    const controller: NumberController = new NumberController(this.gui, spec, (fault) =>
      complain(this.editor, `${label} ${fault}`, controller.domElement),
    );
    return this.bind(controller, label, {
      ...spec,
      write: (value: Value) => {
        if (value !== null) checkValue({ ...spec, type: 'number' }, value, label);
        return spec.write(value, controller.stroke);
      },
    });
  }

  text(label: string, binding: Binding<string>): Controller {
    return this.bind(new TextController(this.gui), label, binding);
  }

  /** `options` lists the values, or maps a label to each. */
  choice<Value>(
    label: string,
    options: readonly Value[] | Record<string, Value>,
    binding: Binding<Value>,
  ): Controller {
    return this.bind(new ChoiceController(this.gui, options), label, binding);
  }

  toggle(label: string, binding: Binding<boolean>): Controller {
    return this.bind(new ToggleController(this.gui), label, binding);
  }

  /** As `#rrggbb`. The values that a picker passes through in quick succession are one stroke. */
  color(label: string, binding: Binding<string>): Controller {
    const controller = new SwatchController(this.gui);
    const { $text, domElement } = controller;
    $text.addEventListener('change', () => {
      if (/^#?([0-9a-f]{3}){1,2}$/i.test($text.value.trim())) return;
      complain(this.editor, `${label} must be like ff8800, got ${describeValue($text.value)}`, domElement);
    });
    const strokes = new KeyStrokes();
    return this.bind(controller, label, {
      ...binding,
      write: (color: string) => binding.write(color, strokes.next(label)),
    });
  }

  /** `label` may follow the state. With `applies`, the button shows only while that holds. */
  button(
    label: string | ((state: EditorState) => string),
    press: () => unknown,
    applies?: Condition,
  ): Controller {
    const controller = this.gui.add({ press: () => this.editor.report(press()) }, 'press');
    if (typeof label === 'string') controller.name(label);
    else this.refreshers.push((state) => setText(controller.$name, label(state)));
    if (applies) this.showWhile(applies, controller);
    return controller;
  }

  /** The row is hidden while `read` gives undefined. */
  readout(label: string, read: (state: EditorState) => string | undefined): void {
    const controller = new ReadoutController(this.gui).name(label);
    this.refreshers.push((state) => controller.setValue(read(state) ?? ''));
    this.showWhile(() => controller.getValue() !== '', controller);
  }

  /** A sentence under the last control, while there is one to read. */
  note(read: (state: EditorState) => string | undefined): HTMLElement {
    const note = this.gui.$children.appendChild(element('div', 'field-note'));
    this.refreshers.push((state) => this.box.wouldShift(note) || setText(note, read(state) ?? ''));
    return note;
  }

  showWhile(applies: Condition, ...rows: (Controller | GUI)[]): void {
    for (const row of rows) this.conditions.set(row, [...(this.conditions.get(row) ?? []), applies]);
  }

  /** Opens this folder when it comes to matter, and folds it when that ends. In between, it is as the user leaves it. */
  openWhile(matters: Condition): void {
    let didMatter = false;
    this.refreshers.push((state) => {
      if (matters(state) === didMatter) return;
      didMatter = !didMatter;
      this.gui.open(didMatter);
    });
  }

  /** Scrolls until the folder is at the top. */
  scrollTo(folder: Controls): void {
    const list = this.gui.$children;
    this.scrollBefore ??= list.scrollTop;
    list.scrollTop = folder.gui.domElement.offsetTop - list.offsetTop;
  }

  /** Takes back every `scrollTo` since the last call. */
  scrollBack(): void {
    if (this.scrollBefore !== null) this.gui.$children.scrollTop = this.scrollBefore;
    this.scrollBefore = null;
  }

  private bind<Value>(controller: Controller, label: string, binding: Binding<Value>): Controller {
    const cell = controller.name(label).updateDisplay().object as Cell<Value>;
    const { domElement: row } = controller;
    if (binding.tooltip) row.title = binding.tooltip;
    let isWriting = false;
    let applies = false;
    this.refreshers.push((state) => {
      const value = binding.read(state);
      applies = value !== undefined;
      const shown = binding.isMixed?.(state) ? undefined : value;
      if (isWriting || !applies || shown === cell.value) return;
      cell.value = shown;
      controller.updateDisplay();
    });
    this.showWhile(() => applies, controller);
    // A slider can outrun a large scene: while one change is under way, only the newest waits.
    controller.onChange(async () => {
      if (isWriting) return;
      isWriting = true;
      let written: Value;
      do {
        written = cell.value as Value;
        await tryValue(this.editor, label, written, () => binding.write(written), row);
      } while (cell.value !== written);
      isWriting = false;
      // A tool keeps its options itself, so a change to those is no change to the state.
      this.box.refresh();
    });
    return controller;
  }
}
