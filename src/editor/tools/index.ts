import { HAND_TOOL } from '../hand/hand.ts';
import type { ToolInfo } from '../toolbox/tool.ts';
import { ERASE_TOOL } from './erase-tool.ts';
import { LINK_TOOL } from './link-tool.ts';
import { SELECT_TOOL } from './select-tool.ts';
import { SPHERE_TOOL } from './sphere-tool.ts';
import { SPRAY_TOOL } from './spray-tool.ts';
import { WALL_TOOL } from './wall-tool.ts';
import { ZONE_TOOL } from './zone-tool.ts';

/** The tools that come with the editor. Features bring others. */
export const EDITOR_TOOLS: ToolInfo[] = [
  HAND_TOOL,
  SPHERE_TOOL,
  SPRAY_TOOL,
  WALL_TOOL,
  ZONE_TOOL,
  SELECT_TOOL,
  ERASE_TOOL,
  LINK_TOOL,
];
