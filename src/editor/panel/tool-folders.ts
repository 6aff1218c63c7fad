import type { Controls } from '../fields/controls.ts';
import type { Toolbox } from '../toolbox/toolbox.ts';

/** A folder for each tool that has options, shown while it is chosen. */
export function addToolFolders(panel: Controls, tools: Toolbox): void {
  const folders = new Map<string, HTMLElement>();
  for (const { name, label } of tools.list) {
    const tool = tools.toolNamed(name);
    if (!tool?.addOptions) continue;
    const folder = panel.folder(`${label} tool`, { open: true });
    tool.addOptions(folder);
    folders.set(name, folder.gui.domElement);
    panel.showWhile((state) => state.tool === name && !tool.hidesOptions?.(state), folder.gui);
    // A control writes a moment after it changes.
    folder.gui.onChange(() => setTimeout(() => tools.redraw()));
  }
  const list = panel.gui.$children;
  // The panel scrolls no further than it must, so that its top stays in view if it can.
  const reveal = (): void => {
    let folder = folders.get(panel.editor.state.current.tool);
    // Options that are hidden have made way for the next open folder.
    if (folder?.offsetHeight === 0)
      while (folder && (folder.offsetHeight === 0 || folder.matches('.lil-closed')))
        folder = (folder.nextElementSibling as HTMLElement | null) ?? undefined;
    if (!folder) return;
    const top = list.scrollTop + folder.getBoundingClientRect().top - list.getBoundingClientRect().top;
    list.scrollTop = Math.min(top, top + folder.offsetHeight - list.clientHeight);
  };
  panel.editor.state.watch(['tool'], reveal);
  // A phone's panel is folded while the tool is chosen, and has its height only once it has opened.
  let height = 0;
  const observer = new ResizeObserver(() => {
    const isOpening = height === 0 || panel.gui.domElement.classList.contains('lil-transition');
    height = list.clientHeight;
    if (isOpening) reveal();
  });
  observer.observe(list);
  panel.editor.signal.addEventListener('abort', () => observer.disconnect());
}
