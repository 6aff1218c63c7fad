import type { Core } from '../../editor/state/core.ts';
import type { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { button, element } from '../../editor/widgets/dom.ts';
import { IconButton } from '../../editor/widgets/icon-button.ts';
import { mayUse } from '../../scene/access.ts';

/** A button for each kind of thing that the chosen tool makes. */
export function createKinds(
  { state }: Pick<Core, 'state'>,
  tools: Toolbox,
  onChosen: () => void,
): HTMLElement {
  const group = element('div', 'kinds');
  group.setAttribute('role', 'group');
  group.setAttribute('aria-label', 'What the tool makes');
  state.watch(['tool'], ({ tool }) => {
    const kinds = tools.toolNamed(tool)?.kinds;
    // The focus would otherwise leave the viewer with the button that had it.
    if (group.matches(':focus-within')) onChosen();
    const buttons = kinds?.names.map((name) =>
      button('kind', `Kind: ${name}`, name, () => {
        if (name !== kinds.read()) kinds.choose(name);
        tools.redraw();
        onChosen();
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

/** A button for each tool. `onChosen` hands the focus to the table, so that the keys work the tool at once. */
export function createStrip(
  { state }: Pick<Core, 'state'>,
  tools: Toolbox,
  onChosen: () => void,
): HTMLElement {
  const buttons = tools.list.map(({ name, label, key, icon }) => {
    const choice = new IconButton(key, () => {
      state.update({ tool: name });
      onChosen();
    }).show(icon, label);
    choice.element.setAttribute('aria-keyshortcuts', key);
    state.watch(['tool'], ({ tool }) => choice.press(tool === name));
    state.watch(['access'], ({ access }) =>
      choice.element.classList.toggle('carom-withheld', !mayUse(access, name)),
    );
    return choice.element;
  });
  const strip = element('div', 'strip', ...buttons);
  strip.setAttribute('role', 'group');
  strip.setAttribute('aria-label', 'Tools');
  return strip;
}
