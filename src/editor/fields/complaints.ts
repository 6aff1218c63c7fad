import { CaromError, describeValue } from '../../scene/error.ts';
import { type Core, reasonOf } from '../state/core.ts';
import type { Message } from '../state/state.ts';
import { capitalize } from '../text/format.ts';
import { inPlainWords } from '../text/names.ts';
import { element, setText } from '../widgets/dom.ts';

/** A complaint that has stood by its row for less than this has not been read. */
const GLANCE_MS = 1000;

/** The messages about a control's value, which the next good value clears. */
const complaints = new WeakSet<Message>();
let noteSerial = 0;

/** Whether a refusal is of something else that happens to have the same value, such as a radius that a width has no room for. */
function isOfAnother(label: string, reason: string): boolean {
  const [, field] = /^(?:sphere|wall|zone)\S*\.v?([a-z]+)\d? /.exec(reason) ?? [];
  return reason.startsWith('id ') || (field !== undefined && !label.toLowerCase().split(' ').includes(field));
}

/** A refusal, in terms of the label on screen instead of the field of a scene. */
function inTermsOf(
  label: string,
  value: unknown,
  reason: string,
  labels: ReadonlyMap<number, string>,
): string {
  const [, rule, got] = /^[\w.[\]]+ (must .*?), got (.+)$/.exec(reason) ?? [];
  if (got === describeValue(value) && !isOfAnother(label, reason)) return `${label} ${rule}, got ${got}`;
  if (reason.startsWith(label.replace(/ \(.*/, ''))) return reason;
  return `${label} cannot be ${value}: ${inPlainWords(reason, labels)}`;
}

/** Shows a complaint. The text stands by `row` if that is in view, and otherwise with the page's messages. */
export function complain({ state }: Pick<Core, 'state'>, text: string, row?: HTMLElement): void {
  const message = row?.offsetParent ? { text, row } : { text };
  complaints.add(message);
  state.update({ message });
}

/** Makes a control's change. Never rejects. */
export async function tryValue(
  core: Pick<Core, 'state'>,
  label: string,
  value: unknown,
  write: () => unknown,
  row?: HTMLElement,
): Promise<void> {
  try {
    await write();
    const { message } = core.state.current;
    if (message && complaints.has(message)) core.state.update({ message: null });
  } catch (error) {
    const isOfValue = error instanceof CaromError && typeof value !== 'boolean';
    const { sphereLabels } = core.state.current;
    const reason = reasonOf(error);
    const text = isOfValue
      ? inTermsOf(label, value, reason, sphereLabels)
      : capitalize(inPlainWords(reason, sphereLabels));
    complain(core, text, row);
  }
}

/** The last row on the same line as this row, since a phone's sheet has several abreast. */
function lastAbreastOf(row: HTMLElement): Element {
  const { bottom } = row.getBoundingClientRect();
  const isAbreast = (other: Element): boolean => Math.abs(other.getBoundingClientRect().bottom - bottom) < 1;
  return [...(row.parentElement?.children ?? [])].findLast(isAbreast) ?? row;
}

/** Puts each complaint about a row in `box` under that row, where it covers nothing. */
export function showComplaints({ state }: Pick<Core, 'state'>, box: HTMLElement): void {
  const note = element('div', 'field-note carom-refusal', {
    id: `carom-refusal-${++noteSerial}`,
    role: 'alert',
  });
  let shown: { row: HTMLElement; text: string; sinceMs: number } | null = null;
  const mark = (row: HTMLElement, isRefused: boolean): void => {
    for (const input of row.querySelectorAll('input, select')) {
      input.ariaInvalid = isRefused ? 'true' : null;
      if (isRefused) input.setAttribute('aria-describedby', note.id);
      else input.removeAttribute('aria-describedby');
    }
  };
  state.watch(['message'], ({ message }) => {
    if (shown) mark(shown.row, false);
    shown = null;
    note.remove();
    if (!message?.row || !box.contains(message.row)) return;
    const { row, text } = message;
    shown = { row, text, sinceMs: performance.now() };
    mark(row, true);
    setText(note, text);
    lastAbreastOf(row).after(note);
    note.scrollIntoView({ block: 'nearest' });
  });
  box.addEventListener(
    'input',
    ({ target }) => shown?.row.contains(target as Node) && state.update({ message: null }),
    true,
  );
  // The row now stands for something else, or has gone. One press may both leave a field and end the selection.
  state.watch(['selection', 'tool'], () => {
    if (!shown) return;
    if (performance.now() - shown.sinceMs < GLANCE_MS) complain({ state }, shown.text);
    else state.update({ message: null });
  });
}
