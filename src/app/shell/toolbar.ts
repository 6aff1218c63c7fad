import type { ButtonGroup } from '../../editor/action.ts';
import { createButtons, createMenu } from '../../editor/actions/buttons.ts';
import type { Editor } from '../../editor/editor.ts';
import type { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { button, element, labelled } from '../../editor/widgets/dom.ts';
import { createTimeline } from './timeline.ts';

/** `table` and `help` show in the menu only while the bar has no room for them. */
const MENU: ButtonGroup[] = ['scene', 'table', 'camera', 'sound', 'window', 'help'];

/** The one bar under the table. */
export function createToolbar(editor: Editor): HTMLElement {
  const groups = (...names: ButtonGroup[]): HTMLElement[] => names.map((name) => createButtons(editor, name));
  const bar = element('div', 'toolbar', ...groups('time', 'reset'), createTimeline(editor));
  bar.append(...groups('history', 'table', 'help'), createMenu(editor, 'More buttons', MENU));
  return labelled(bar, 'group', 'Table, time and camera');
}

/** Gives the bar the first of its ever more compact forms that fits its width. */
export function fitToolbar(bar: HTMLElement): void {
  const overflows = (): boolean => bar.scrollWidth > bar.clientWidth;
  bar.classList.remove('carom-folded', 'carom-stacked');
  if (overflows()) bar.classList.add('carom-folded');
  if (overflows()) bar.classList.add('carom-stacked');
}

/** A button for each variant that the chosen tool makes. */
export function createVariants(editor: Editor, tools: Toolbox): HTMLElement {
  const { state } = editor;
  const group = labelled(element('div', 'kinds'), 'group', 'What the tool makes');
  state.watch(['tool'], ({ tool }) => {
    const variants = tools.toolNamed(tool)?.variants;
    // The focus would otherwise leave the viewer with the button that had it.
    if (group.matches(':focus-within')) editor.focusTable();
    const buttons = variants?.names.map((name) =>
      button('kind', `Kind: ${name}`, name, () => {
        if (name !== variants.read()) variants.choose(name);
        tools.redraw();
        editor.focusTable();
      }),
    );
    group.replaceChildren(...(buttons ?? []));
  });
  state.watch(['tool', 'toolVariant'], ({ toolVariant }) => {
    for (const choice of group.children)
      choice.setAttribute('aria-pressed', String(choice.textContent === toolVariant));
  });
  return group;
}

/** A button for each tool. */
export function createStrip(editor: Editor): HTMLElement {
  const strip = createButtons(editor, 'tools');
  strip.className = 'carom-strip';
  return labelled(strip, 'group', 'Tools');
}
