import uPlotStyles from 'uplot/dist/uPlot.min.css?inline';
import lilGuiStyles from '../../../node_modules/lil-gui/dist/lil-gui.css?inline';
import accessStyles from './access.css?inline';
import aimStyles from './aim.css?inline';
import baseStyles from './base.css?inline';
import chartStyles from './charts.css?inline';
import dockStyles from './dock.css?inline';
import embeddingStyles from './embedding.css?inline';
import fileStyles from './files.css?inline';
import galleryStyles from './gallery.css?inline';
import helpStyles from './help.css?inline';
import instrumentStyles from './instruments.css?inline';
import myScenesStyles from './my-scenes.css?inline';
import noticeStyles from './notices.css?inline';
import overlayStyles from './overlay.css?inline';
import panelStyles from './panel.css?inline';
import poolStyles from './pool.css?inline';
import selectionSheetStyles from './selection-sheet.css?inline';
import { confine } from './sheet.ts';
import sheetStyles from './sheets.css?inline';
import textbookStyles from './textbook.css?inline';
import themeStyles from './themes.css?inline';
import timeStyles from './time.css?inline';
import toolbarStyles from './toolbar.css?inline';
import toolStyles from './tools.css?inline';

/** Every rule applies inside a viewer only, and the sheet goes when the viewer does. */
export const STYLES = [
  // Its package exports no path to the sheet, and by itself would add it to the whole page.
  confine(lilGuiStyles, ':where(.carom)'),
  themeStyles,
  baseStyles,
  overlayStyles,
  toolbarStyles,
  noticeStyles,
  panelStyles,
  selectionSheetStyles,
  dockStyles,
  // So that they leave a host page's own charts alone.
  confine(uPlotStyles, '.carom-plot'),
  chartStyles,
  helpStyles,
  instrumentStyles,
  timeStyles,
  toolStyles,
  aimStyles,
  textbookStyles,
  poolStyles,
  fileStyles,
  myScenesStyles,
  galleryStyles,
  embeddingStyles,
  sheetStyles,
  accessStyles,
].join('\n');
