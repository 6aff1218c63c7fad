import { createButtons } from '../../editor/actions/buttons.ts';
import type { Editor } from '../../editor/editor.ts';
import type { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { button, element } from '../../editor/widgets/dom.ts';

/** A button for each kind of thing that the chosen tool makes. */
export function createKinds(editor: Editor, tools: Toolbox): HTMLElement {
  const { state } = editor;
  const group = element('div', 'kinds');
  group.setAttribute('role', 'group');
  group.setAttribute('aria-label', 'What the tool makes');
  state.watch(['tool'], ({ tool }) => {
    const kinds = tools.toolNamed(tool)?.kinds;
    // The focus would otherwise leave the viewer with the button that had it.
    if (group.matches(':focus-within')) editor.focusTable();
    const buttons = kinds?.names.map((name) =>
      button('kind', `Kind: ${name}`, name, () => {
        if (name !== kinds.read()) kinds.choose(name);
        tools.redraw();
        editor.focusTable();
      }),
    );
    group.replaceChildren(...(buttons ?? []));
  });
  state.watch(['tool', 'toolKind'], ({ toolKind }) => {
    for (const kind of group.children)
      kind.setAttribute('aria-pressed', String(kind.textContent === toolKind));
  });
  return group;
}

/** A button for each tool. */
export function createStrip(editor: Editor): HTMLElement {
  const strip = createButtons(editor, 'tools');
  strip.className = 'carom-strip';
  strip.setAttribute('role', 'group');
  strip.setAttribute('aria-label', 'Tools');
  return strip;
}
