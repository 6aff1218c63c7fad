import type { Controller } from 'lil-gui';
import type { EditorState } from '../state/state.ts';
import type { Binding, Controls } from './controls.ts';
import { showMixed } from './mixed.ts';
import type { NumberRange } from './number-field.ts';

/** The walls or zones that some controls stand for: those that are selected, or the next that a tool will make. */
export interface Parts<Part, Changes> {
  list(state: EditorState): readonly Part[];
  /** Makes one edit of all. It passes over a part that `changesFor` has nothing for. */
  change(changesFor: (part: Part) => Changes | undefined, stroke?: number): unknown;
}

export interface Field<Part, Changes, Value> {
  /** Undefined for a part that has no such field. The control shows while any has. */
  read(part: Part, state: EditorState): Value | undefined;
  write(value: Value, part: Part, state: EditorState): Changes;
  /** For a field, such as a place, that several cannot share. */
  isOwn?: boolean;
}

/** Controls that each edit one field of any number of parts. */
export class PartFields<Part, Changes> {
  constructor(
    readonly folder: Controls,
    readonly parts: Parts<Part, Changes>,
  ) {}

  number(label: string, field: Field<Part, Changes, number> & NumberRange): Controller {
    const { read, write, isOwn, ...range } = field;
    return this.add(field, (binding) => this.folder.number(label, { ...range, ...binding }));
  }

  choice<Value>(
    label: string,
    options: readonly Value[] | Record<string, Value>,
    field: Field<Part, Changes, Value>,
  ): Controller {
    return this.add(field, (binding) => this.folder.choice(label, options, binding));
  }

  toggle(label: string, field: Field<Part, Changes, boolean>): Controller {
    return this.add(field, (binding) => this.folder.toggle(label, binding));
  }

  text(label: string, field: Field<Part, Changes, string | undefined>): Controller {
    return this.add(field, (binding) => this.folder.text(label, binding));
  }

  /** A picker, and a button called `plainLabel` that takes the colour off. `plain` stands in for none. */
  color(
    plainLabel: string,
    field: {
      own(part: Part): string | undefined;
      plain(part: Part): string | undefined;
      write(color: string | null): Changes;
    },
  ): void {
    const { folder, parts } = this;
    const picker = this.add<string | undefined>(
      { read: (part) => field.own(part) ?? field.plain(part), write: (color) => field.write(color ?? null) },
      (binding) => folder.color('Colour', binding),
    );
    const clear = folder.button(plainLabel, async () => {
      // The button is about to go, and would take the focus and the shortcuts along.
      picker.domElement.querySelector('input')?.focus({ preventScroll: true });
      await parts.change((part) => (field.own(part) ? field.write(null) : undefined));
    });
    folder.showWhile((state) => parts.list(state).some(field.own), clear);
  }

  private add<Value>(
    field: Field<Part, Changes, Value>,
    create: (binding: Binding<Value>) => Controller,
  ): Controller {
    const { folder, parts } = this;
    const { editor } = folder;
    const valuesIn = (state: EditorState): Value[] => {
      const list = parts.list(state);
      return field.isOwn && list.length > 1 ? [] : list.flatMap((part) => field.read(part, state) ?? []);
    };
    const controller = create({
      read: (state) => valuesIn(state)[0],
      write: (value, stroke) => {
        const state = editor.state.current;
        const changesFor = (part: Part): Changes | undefined =>
          field.read(part, state) === undefined ? undefined : field.write(value, part, state);
        return parts.change(changesFor, stroke);
      },
    });
    showMixed(editor, controller, (state) => new Set(valuesIn(state)).size > 1);
    folder.showWhile((state) => valuesIn(state).length > 0, controller);
    return controller;
  }
}
