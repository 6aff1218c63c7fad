import type { Controls } from '../panel/controls.ts';

export function addOverlaysFolder(panel: Controls): void {
  panel.folder('On the table');
}
