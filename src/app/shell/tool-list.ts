import { selectedHandles } from '../../editor/parts/selected-handles.ts';
import type { ToolInfo } from '../../editor/toolbox/tool.ts';
import { WithHandles } from '../../editor/toolbox/with-handles.ts';
import { EraseTool } from '../../editor/tools/erase-tool.ts';
import { SelectTool } from '../../editor/tools/select-tool.ts';
import { SphereTool } from '../../editor/tools/sphere-tool.ts';
import { SprayTool } from '../../editor/tools/spray-tool.ts';
import { WallTool } from '../../editor/tools/wall-tool.ts';
import { ZoneTool } from '../../editor/tools/zone-tool.ts';
import { AimTool } from '../../features/aim/aim-tool.ts';

/** The strip from top to bottom. */
export const TOOL_LIST: readonly ToolInfo[] = [
  {
    name: 'hand',
    label: 'Hand',
    key: '1',
    icon: 'M8 13V6a1.5 1.5 0 0 1 3 0v5M11 6V4.5a1.5 1.5 0 0 1 3 0V11M14 6a1.5 1.5 0 0 1 3 0v5M17 8.5a1.5 1.5 0 0 1 3 0V15a6 6 0 0 1-6 6h-1.5a6 6 0 0 1-4.9-2.6L4.3 13.7a1.5 1.5 0 0 1 2.4-1.8L8 13.5',
  },
  {
    name: 'aim',
    label: 'Aim',
    key: '2',
    icon: 'M10 10.5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M3 21l5.8-5.8M18.6 5.4h.01M21 3h.01',
    hint: 'Pull back from a sphere, and let go',
    keyHint: 'N chooses a sphere, left and right turn, up and down set the speed, and Enter shoots.',
    create: (editor, host) => new AimTool(editor, host),
  },
  {
    name: 'sphere',
    label: 'Sphere',
    key: '3',
    icon: 'M4.5 12a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0M8.2 11.5a3.8 3.8 0 0 1 3.3-3.3',
    hint: 'Click to place a sphere; pull to give it a velocity',
    selectsNothing: true,
    create: (editor) => new SphereTool(editor),
  },
  {
    name: 'spray',
    label: 'Spray',
    key: '4',
    icon: 'M10.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M4 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M17 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M7.2 6.3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M13.8 6.3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M7.2 17.7a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M13.8 17.7a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
    hint: 'Drag to fill the free room with spheres',
    selectsNothing: true,
    create: (editor) => new SprayTool(editor),
  },
  {
    name: 'wall',
    label: 'Wall',
    key: '5',
    icon: 'M3 19a2 2 0 1 0 4 0a2 2 0 1 0-4 0M17 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M5.6 17.1L8.5 8.5L17.1 5.6',
    hint: 'Drag to draw a wall, or click from corner to corner',
    create: (editor) => {
      const tool = new WallTool(editor);
      return new WithHandles(editor, tool, () => tool.handles());
    },
  },
  {
    name: 'zone',
    label: 'Zone',
    key: '6',
    icon: 'M4 8V6a2 2 0 0 1 2-2h2M16 4h2a2 2 0 0 1 2 2v2M20 16v2a2 2 0 0 1-2 2h-2M8 20H6a2 2 0 0 1-2-2v-2M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
    hint: 'Click or drag to place a source, a pocket or a counter',
    create: (editor) => {
      const tool = new ZoneTool(editor);
      return new WithHandles(editor, tool, () => tool.handles());
    },
  },
  {
    name: 'select',
    label: 'Select',
    key: '7',
    icon: 'M4 7V4h3M10.5 4h3M17 4h3v3M4 10.5v3M4 17v3h3M11 11l10 3.8-4.4 1.8-1.8 4.4z',
    hint: 'Click, or drag a box; Shift adds',
    create: (editor) => new WithHandles(editor, new SelectTool(editor), () => selectedHandles(editor)),
  },
  {
    name: 'erase',
    label: 'Erase',
    key: '8',
    icon: 'M8 19.5L3.8 15.3L14 5l6.5 6.5l-8 8zM8.5 10.5L15 17M12.5 19.5H20',
    hint: 'Click or rub to erase spheres, walls and zones',
    selectsNothing: true,
    create: (editor) => new EraseTool(editor),
  },
];
