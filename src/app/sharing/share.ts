import { forEveryone } from '../../editor/action.ts';
import type { Editor } from '../../editor/editor.ts';
import { momentCaveat } from '../../editor/scenes/scene-files.ts';
import { tell } from '../../editor/state/core.ts';
import type { EditorState, Offer } from '../../editor/state/state.ts';
import { exportPage } from '../web-page/export-page.ts';
import {
  addressOf,
  caveatOf,
  copyAddress,
  LAST_SHOT,
  type Link,
  makeLink,
  makeShotLink,
  PAGE_REACH,
  TOO_LARGE,
} from './links.ts';
import { SAVE_PAGE, ShareSheet } from './share-sheet.ts';

/** All that makes a link out of date, but for time running on and the camera. A preset's name has no moment. */
function subjectOf(
  { status, scene, paused, speed, projection, instruments }: EditorState,
  isPacked: boolean,
): string {
  const moment = [status?.era, status?.edits, paused && (!isPacked || status?.time)];
  return JSON.stringify([moment, scene.name, scene.description, speed, projection, instruments]);
}

/** Gives the app its web page, and its Share, which copies a link and shows it for as long as it describes the table. */
export function offerSharing(editor: Editor, root: HTMLElement): void {
  const { state, simulation, files } = editor;
  const sheet = new ShareSheet(editor);
  root.append(sheet.element);
  let shared = { subject: '', isPacked: false };
  const options: Offer = { label: 'Options for a class…', press: () => sheet.show() };
  const page: Offer = { label: SAVE_PAGE, press: () => exportPage(editor) };
  const file: Offer = { label: 'Save the file', press: () => files.saveScene() };
  const showLink = async (made: Link | null, offers: Offer[]): Promise<void> => {
    if (!made) {
      const text = `${TOO_LARGE} ${PAGE_REACH}`;
      return state.update({ message: { text, action: page, otherActions: [file, options], lasting: true } });
    }
    const { isPacked } = made;
    const subject = subjectOf(state.current, isPacked);
    const link = addressOf(made);
    const caveat = caveatOf(made, link);
    const moment = isPacked && !made.hasShot ? momentCaveat(state.current) : '';
    const text = [await copyAddress(link, made), moment, caveat, caveat && PAGE_REACH]
      .filter(Boolean)
      .join(' ');
    const [action, ...otherActions] = caveat ? [page, ...offers] : offers;
    shared = { subject, isPacked };
    // In a game the message lies over the cards.
    tell(state, text, { link, action, otherActions, lasting: state.current.turn === null });
  };
  const lastShot: Offer = {
    label: LAST_SHOT,
    press: async () => showLink(await makeShotLink(editor), [options]),
  };
  const share = async (): Promise<void> => {
    // Once an author has chosen what readers get, no link goes out without a sight of those choices.
    if (state.current.scene.reading) return sheet.show();
    const [made, hasShot] = await Promise.all([makeLink(editor), simulation.call({ type: 'hasShot' })]);
    await showLink(made, hasShot ? [lastShot, options] : [options]);
  };
  const savePage = async (): Promise<void> => {
    const chosen = state.current.scene.reading;
    await exportPage(editor, chosen);
    if (chosen) tell(state, `The page opens as you chose for a class. ${PAGE_REACH}`, { action: options });
    else tell(state, PAGE_REACH);
  };
  editor.actions.add(
    { name: 'Share', tooltip: 'Copy a link to this scene', bar: 'files', isAllowed: forEveryone, run: share },
    { name: 'Web page', bar: 'export', isAllowed: forEveryone, run: savePage },
  );
  state.watch(['message', 'status', 'scene', 'paused', 'speed', 'projection', 'instruments'], (current) => {
    if (current.message?.link && subjectOf(current, shared.isPacked) !== shared.subject)
      state.update({ message: null });
  });
}
