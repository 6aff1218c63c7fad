import type { Controller } from 'lil-gui';
import { withoutNoise } from '../../formats/numbers.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { type FieldGroup, type FieldSpec, type Fields, labelOf, namesIn } from '../../scene/field.ts';
import type { Core } from '../state/core.ts';
import { hasGroup } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import type { Binding, Controls } from './controls.ts';

/** What some controls stand for: the selected parts, the next one that a tool will make, or the settings. */
export interface Parts<Part, Changes> {
  list(state: EditorState): readonly Part[];
  /** Makes one edit of all. It passes over a part that `changesFor` has nothing for. */
  change(changesFor: (part: Part) => Changes | undefined, stroke?: number): unknown;
  /** For parts that are too many to list: whether any differs in this field from those that are listed. */
  differIn?(name: string, state: EditorState): boolean;
}

/** A single thing that follows from the status, such as the settings, or the next part that a tool will make. */
export function onePart<Part, Changes>(
  state: Core['state'],
  read: (status: Status) => Part,
  write: (changes: Changes, status: Status, stroke?: number) => unknown,
): Parts<Part, Changes> {
  return {
    list: ({ status }) => (status ? [read(status)] : []),
    change(changesFor, stroke) {
      const { status } = state.current;
      const changes = status && changesFor(read(status));
      return changes && write(changes, status, stroke);
    },
  };
}

/** How a value is found in a part, and how it is changed. */
export interface Accessor<Part, Changes, Value> {
  /** Undefined for a part that has no such value. The control shows while any has. */
  read(part: Part, state: EditorState): Value | undefined;
  write(value: Value, part: Part, state: EditorState): Changes;
}

/** The types of field whose controls need nothing but the entry in the table. */
const PLAIN_TYPES: FieldSpec['type'][] = ['number', 'boolean', 'choice', 'text'];

/** What the control shows for a field that a part leaves out. Undefined hides it. */
function standIn(name: string, spec: FieldSpec, { status }: EditorState): unknown {
  if (spec.inherits) return status && Reflect.get(status.settings.table, name);
  if (spec.type === 'text') return '';
  return spec.clearable && spec.type === 'number' ? null : undefined;
}

/** A place or a motion that is only rounding shows as 0. */
function shown(value: unknown, { group }: FieldSpec): unknown {
  return typeof value === 'number' && (group === 'place' || group === 'motion')
    ? withoutNoise(value, 1e-3)
    : value;
}

/** Makes controls from a table of fields. Each control edits one field of any number of parts. */
export class PartFields<Part extends object, Changes> {
  private readonly added = new Set<string>();

  constructor(
    readonly folder: Controls,
    private readonly fields: Fields,
    readonly parts: Parts<Part, Changes>,
  ) {}

  /** Adds the control of one field. `overrides` replace what the table says. */
  add(name: keyof Part & string, overrides: Partial<FieldSpec> = {}): Controller {
    const { folder } = this;
    const spec = { ...this.fields[name], ...overrides } as FieldSpec;
    const label = labelOf(spec);
    this.added.add(name);
    const binding = {
      tooltip: spec.tooltip,
      ...this.bind<never>(
        {
          read: (part, state) => {
            const applies =
              spec.when?.(part as never) !== false && !(spec.group === 'place' && hasGroup(state));
            return (applies ? shown(part[name] ?? standIn(name, spec, state), spec) : undefined) as never;
          },
          write: (value) => ({ [name]: value }) as Changes,
        },
        name,
      ),
    };
    if (spec.type === 'number') return folder.number(label, { ...spec, ...binding });
    if (spec.type === 'choice') return folder.choice(label, spec.options, binding);
    return spec.type === 'boolean' ? folder.toggle(label, binding) : folder.text(label, binding);
  }

  /** Adds a switch for a number that may be absent, and the number's control while it is on. `usual` is what it starts at. */
  addSwitched(
    name: keyof Part & string,
    label: string,
    usual: (state: EditorState) => number,
    overrides: Partial<FieldSpec> = {},
  ): void {
    const { when, tooltip } = this.fields[name];
    const isOn = (part: Part): boolean => part[name] !== undefined;
    const binding = this.bind<boolean>({
      read: (part) => (when?.(part as never) === false ? undefined : isOn(part)),
      write: (on, part, state) => ({ [name]: on ? (part[name] ?? usual(state)) : null }) as Changes,
    });
    this.folder.toggle(label, { tooltip, ...binding });
    this.add(name, { ...overrides, when: isOn });
  }

  /** Keeps `addRest` from adding fields that other controls stand for. */
  skip(...names: (keyof Part & string)[]): void {
    for (const name of names) this.added.add(name);
  }

  /** Adds a control for each labelled field of these groups that has none yet. New fields come in this way. */
  addRest(...groups: FieldGroup[]): void {
    for (const name of namesIn(this.fields, ...groups)) {
      const { label, type } = this.fields[name];
      if (label && PLAIN_TYPES.includes(type) && !this.added.has(name)) this.add(name as keyof Part & string);
    }
  }

  /** Adds a picker for `color`, and a button that takes the colour off. `plainColor` is that of a part with none. */
  addColor(clearLabel: string, plainColor: (part: Part) => string): void {
    const { folder, parts } = this;
    const own = (part: Part): string | undefined => Reflect.get(part, 'color') as string | undefined;
    const write = (color: string | null): Changes => ({ color }) as Changes;
    const binding = this.bind<string>({ read: (part) => own(part) ?? plainColor(part), write }, 'color');
    folder.color(labelOf(this.fields.color), binding);
    folder.button(
      clearLabel,
      () => parts.change(() => write(null)),
      (state) => parts.list(state).some(own) || parts.differIn?.('color', state) === true,
    );
  }

  /** The fields of the object that the parts have under this name. */
  within<Inner extends object = Record<string, unknown>, InnerChanges = object>(
    name: keyof Part & string,
  ): PartFields<Inner, InnerChanges> {
    const { parts } = this;
    const { fields } = this.fields[name] as FieldSpec & { type: 'record' };
    return new PartFields<Inner, InnerChanges>(this.folder, fields, {
      list: (state) => parts.list(state).flatMap((part) => (part[name] as Inner | undefined) ?? []),
      change: (changesFor, stroke) =>
        parts.change((part) => {
          const changes = part[name] ? changesFor(part[name] as Inner) : undefined;
          return changes && ({ [name]: changes } as Changes);
        }, stroke),
    });
  }

  /** A binding for a value of each part, which need not be a field. `name` is the field's, if it is one. */
  bind<Value>({ read, write }: Accessor<Part, Changes, Value>, name = ''): Binding<Value> {
    const { parts, folder } = this;
    const valuesIn = (state: EditorState): Value[] =>
      parts
        .list(state)
        .map((part) => read(part, state))
        .filter((value) => value !== undefined);
    return {
      read: (state) => valuesIn(state)[0],
      isMixed: (state) => new Set(valuesIn(state)).size > 1 || parts.differIn?.(name, state) === true,
      write: (value, stroke) => {
        const state = folder.editor.state.current;
        const changesFor = (part: Part): Changes | undefined =>
          read(part, state) === undefined ? undefined : write(value, part, state);
        return parts.change(changesFor, stroke);
      },
    };
  }
}
