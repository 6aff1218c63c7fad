import { withoutMisfits } from './check-view.ts';
import { type ControlName, FOLDERS, type SceneView, type ToolName } from './view.ts';

/** The controls and the input that a view gives its reader. A field that is left out puts no limit. */
export type Access = Pick<SceneView, 'controls' | 'input'>;

export function accessOf(view: SceneView = {}): Access {
  const { controls, input = 'all' } = withoutMisfits(view);
  return { ...(controls && { controls }), ...(input !== 'all' && { input }) };
}

export function isLimited({ controls, input = 'all' }: Access): boolean {
  return controls !== undefined || input !== 'all';
}

/** The view with these limits in place of its own. What version 1 kept under their names stays if it can. */
export function withAccess(view: SceneView, access: Access): SceneView {
  const own = accessOf(view);
  return { ...Object.fromEntries(Object.entries(view).filter(([name]) => !(name in own))), ...access };
}

export function mayEdit({ input = 'all' }: Access): boolean {
  return input === 'all';
}

/** The Hand is always allowed, since some tool has to be the chosen one. */
export function mayUse(access: Access, tool: ToolName): boolean {
  return mayEdit(access) || tool === 'hand' || (tool === 'aim' && access.input === 'throw');
}

export function mayAim(access: Access): boolean {
  return mayUse(access, 'aim');
}

export function shows(access: Access, name: ControlName): boolean {
  const { controls } = access;
  if (name === 'tools' && access.input === 'none') return false;
  if (!controls || controls.includes(name)) return true;
  if (name === 'panel') return FOLDERS.some((folder) => controls.includes(folder));
  return controls.includes('panel') && FOLDERS.some((folder) => folder === name);
}

/** Whether the view asks for this part by name, as against leaving it in with the rest. */
export function singlesOut({ controls }: Access, name: ControlName): boolean {
  return controls?.includes(name) === true;
}

/** Whether a button for time is on show. */
export function showsTime(access: Access): boolean {
  return shows(access, 'toolbar') || shows(access, 'playback');
}
