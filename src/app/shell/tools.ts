import type { Editor } from '../../editor/editor.ts';
import { ToolPointer } from '../../editor/toolbox/tool-pointer.ts';
import { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { TOOL_LIST } from './tool-list.ts';

/** Puts the tools under the pointer, and their previews over the table. */
export function addTools(editor: Editor, stage: HTMLElement): Toolbox {
  const tools = new Toolbox(editor, TOOL_LIST);
  stage.append(tools.sketch.element);
  new ToolPointer(editor, tools, stage);
  return tools;
}
