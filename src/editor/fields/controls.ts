import type { Controller, GUI } from 'lil-gui';
import { describeValue } from '../../scene/error.ts';
import type { Editor } from '../editor.ts';
import { KeyStrokes } from '../scenes/strokes.ts';
import type { EditorState } from '../state/state.ts';
import { element, setText } from '../widgets/dom.ts';
import { complain, tryValue } from './complaints.ts';
import { fitToText } from './fitted-input.ts';
import { NumberField, type NumberRange } from './number-field.ts';
import { TextField } from './text-field.ts';

/** Ties a control to the app. */
export interface Binding<Value> {
  /** The value to show; undefined while the control does not apply. */
  read(state: EditorState): Value | undefined;
  /** Makes the change. A rejection becomes a message, and the control goes back to the true value. */
  write(value: Value, stroke?: number): unknown;
  /** For a control that has a value to show even when it does not apply. */
  enabled?(state: EditorState): boolean;
}

/** A text, or one that follows the state. */
type Label = string | ((state: EditorState) => string);

const SHOWN_STATE = [
  'status',
  'selection',
  'walls',
  'zones',
  'burstEnergy',
  'ruler',
  'toolVariant',
  'paused',
  'speed',
  'projection',
  'theme',
  'access',
  'instruments',
  'quality',
  'qualityInUse',
  'frameRate',
] as const;

/** Builds the controls of one lil-gui folder, and keeps them in step with the app's state. */
export class Controls {
  private readonly refreshers: (() => void)[] = [];
  private scrollBefore: number | null = null;

  constructor(
    readonly editor: Editor,
    readonly gui: GUI,
  ) {}

  folder(title: string, { open = false } = {}): Controls {
    const folder = new Controls(this.editor, this.gui.addFolder(title).open(open));
    // Two folders may each have a control of the same name.
    folder.gui.$children.setAttribute('role', 'group');
    folder.gui.$children.setAttribute('aria-label', title);
    this.refreshers.push(() => folder.refresh());
    return folder;
  }

  refresh(): void {
    for (const refresh of this.refreshers) refresh();
  }

  number(label: string, spec: NumberRange & Binding<number>): Controller {
    const field: NumberField = new NumberField(this.gui, spec, (fault) =>
      complain(this.editor, `${label} ${fault}`, field.domElement),
    );
    return this.bind(field.name(label), spec);
  }

  text(label: string, binding: Binding<string | undefined>): Controller {
    return this.bind(new TextField(this.gui).name(label), binding);
  }

  /** `options` lists the values, or maps a label to each. */
  choice<Value>(
    label: string,
    options: readonly Value[] | Record<string, Value>,
    binding: Binding<Value>,
  ): Controller {
    const controller = this.gui.add({ value: Object.values(options)[0] }, 'value', options).name(label);
    // It repeats the value of the real list, which lies unseen over it.
    controller.domElement.querySelector('.lil-display')?.setAttribute('aria-hidden', 'true');
    return this.bind(controller, binding);
  }

  toggle(label: string, binding: Binding<boolean>): Controller {
    return this.bind(this.gui.add({ value: false }, 'value').name(label), binding);
  }

  /** As `#rrggbb`. The values that a picker passes through in quick succession are one stroke. */
  color(label: string, binding: Binding<string | undefined>): Controller {
    const controller = this.gui.addColor({ value: '#ffffff' }, 'value').name(label);
    const text = controller.domElement.querySelector('input[type="text"]') as HTMLInputElement;
    text.addEventListener('change', () => {
      if (/^#?([0-9a-f]{3}){1,2}$/i.test(text.value.trim())) return;
      complain(
        this.editor,
        `${label} must be like ff8800, got ${describeValue(text.value)}`,
        controller.domElement,
      );
    });
    const strokes = new KeyStrokes();
    return this.bind(controller, { ...binding, write: (value) => binding.write(value, strokes.next(label)) });
  }

  button(label: Label, press: () => unknown, enabled?: (state: EditorState) => boolean): Controller {
    const controller = this.gui.add({ press: () => this.editor.report(press()) }, 'press');
    if (typeof label === 'string') controller.name(label);
    else this.refreshers.push(() => setText(controller.$name, label(this.editor.state.current)));
    if (enabled) this.refreshers.push(() => controller.enable(enabled(this.editor.state.current)));
    return controller;
  }

  readout(label: string, read: (state: EditorState) => string | undefined): Controller {
    const shown = { value: '' };
    const controller = this.gui.add(shown, 'value').name(label).disable();
    controller.domElement.classList.add('carom-readout');
    const input = controller.domElement.querySelector('input') as HTMLInputElement;
    this.refreshers.push(() => {
      const text = read(this.editor.state.current) ?? '';
      if (text === shown.value) return;
      controller.setValue(text);
      fitToText(input);
    });
    return controller;
  }

  /** A sentence under the last control, while there is one to read. */
  note(read: (state: EditorState) => string | undefined): HTMLElement {
    const note = this.gui.$children.appendChild(element('div', 'field-note'));
    this.refreshers.push(() => setText(note, read(this.editor.state.current) ?? ''));
    return note;
  }

  /** For controls and folders that most scenes have no use for. */
  showWhile(applies: (state: EditorState) => boolean, ...parts: (Controller | GUI)[]): void {
    this.refreshers.push(() => {
      for (const part of parts) part.show(applies(this.editor.state.current));
    });
  }

  /** Opens this folder when it comes to matter, and folds it when that ends. In between, it is as the user leaves it. */
  openWhile(matters: (state: EditorState) => boolean): void {
    let didMatter = false;
    this.refreshers.push(() => {
      if (matters(this.editor.state.current) === didMatter) return;
      didMatter = !didMatter;
      this.gui.open(didMatter);
    });
  }

  /** Refreshes the controls whenever anything that they show changes. */
  followState(isShown: () => boolean = () => true): void {
    this.editor.state.watch(SHOWN_STATE, () => {
      if (!isShown()) return;
      const focused = this.gui.domElement.querySelector<HTMLElement>(':focus');
      this.refresh();
      // A control that has gone or is disabled would take the focus, and the shortcuts, out of the viewer.
      if (focused?.offsetParent === null || focused?.matches(':disabled'))
        focused.closest<HTMLElement>('.carom-fields')?.focus({ preventScroll: true });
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

  private bind<Value>(controller: Controller, binding: Binding<Value>): Controller {
    const shown = controller.object as { value: Value };
    const field = controller instanceof NumberField ? controller : null;
    let writing = false;
    const refresh = (): void => {
      if (writing) return;
      const state = this.editor.state.current;
      const value = binding.read(state);
      const enabled = value !== undefined && (binding.enabled?.(state) ?? true);
      controller.enable(enabled);
      controller.domElement.ariaDisabled = enabled ? null : 'true';
      controller.domElement.classList.toggle('carom-blank', value === undefined);
      if (value === undefined || value === shown.value) return;
      shown.value = value;
      controller.updateDisplay();
    };
    // A slider can outrun a large scene: while one change is under way, only the newest waits.
    controller.onChange(async () => {
      if (writing) return;
      writing = true;
      let written: Value;
      do {
        await field?.settle();
        written = shown.value;
        await tryValue(
          this.editor,
          controller._name,
          written,
          () => binding.write(written, field?.stroke),
          controller.domElement,
        );
      } while (shown.value !== written);
      writing = false;
      refresh();
    });
    this.refreshers.push(refresh);
    return controller;
  }
}
