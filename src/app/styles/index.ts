import lilGuiStyles from '../../../node_modules/lil-gui/dist/lil-gui.css?inline';
import { confine } from '../../editor/widgets/styles.ts';
import type { Feature } from '../../features/feature.ts';
import widgetStyles from '../../features/widgets.css?inline';
import accessStyles from './access.css?inline';
import baseStyles from './base.css?inline';
import dockStyles from './dock.css?inline';
import embeddingStyles from './embedding.css?inline';
import fieldStyles from './fields.css?inline';
import gameStyles from './game.css?inline';
import noticeStyles from './notices.css?inline';
import overlayStyles from './overlay.css?inline';
import panelStyles from './panel.css?inline';
import selectionSheetStyles from './selection-sheet.css?inline';
import sharedStyles from './shared.css?inline';
import sheetStyles from './sheets.css?inline';
import themeStyles from './themes.css?inline';
import toolbarStyles from './toolbar.css?inline';
import toolStyles from './tools.css?inline';

/** Every rule applies inside a viewer only, and the sheet goes when the viewer does. */
export function stylesWith(features: readonly Feature[]): string {
  return [
    // Its package exports no path to the sheet, and by itself would add it to the whole page.
    confine(lilGuiStyles, ':where(.carom)'),
    themeStyles,
    baseStyles,
    sharedStyles,
    overlayStyles,
    toolbarStyles,
    noticeStyles,
    fieldStyles,
    panelStyles,
    selectionSheetStyles,
    dockStyles,
    sheetStyles,
    toolStyles,
    gameStyles,
    widgetStyles,
    ...features.map(({ styles = '' }) => styles),
    embeddingStyles,
    accessStyles,
  ].join('\n');
}
