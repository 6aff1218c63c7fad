import { LOAD_STAGES, type LoadStage } from '../../document/opening.ts';
import type { Editor } from '../../editor/editor.ts';
import type { Offer } from '../../editor/state/state.ts';
import { button, closeButton, element, labelled, linkField, setText } from '../../editor/widgets/dom.ts';

const MESSAGE_MS = { usual: 12_000, byRow: 6000 };
/** The shares of the speed asked for at which the notice of slow time comes and goes. They differ, so that it does not flicker. */
const SLOW = { below: 0.85, until: 0.95 };

const STAGE_TEXTS: Record<LoadStage, string> = {
  placing: 'Placing the spheres…',
  building: 'Building the world…',
  drawing: 'Drawing the table…',
};

function offerButton(editor: Editor, { label, press }: Offer): HTMLElement {
  return button('action', label, label, () => editor.report(press()));
}

function saveButton(editor: Editor): HTMLElement {
  return offerButton(editor, { label: 'Save as a file', press: () => editor.files.saveScene() });
}

function createMessage(editor: Editor): HTMLElement {
  const { state, signal } = editor;
  const text = element('span', 'message-text', { role: 'alert' });
  const extras = element('div', 'message-extras');
  const dismiss = (): void => state.update({ message: null });
  const body = element('div', 'message-body', text, extras);
  const box = element('div', 'message', body, closeButton('Dismiss', dismiss));
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** A message stays while the focus is in it, as when its link is being copied. */
  const expireIn = (ms: number): void => {
    timer = setTimeout(() => (box.matches(':focus-within') ? expireIn(ms) : dismiss()), ms);
  };
  signal.addEventListener('abort', () => clearTimeout(timer));
  state.watch(['message'], ({ message }) => {
    const { calm = false, lasting, row, link, action, otherActions = [] } = message ?? {};
    clearTimeout(timer);
    // The focus would otherwise leave the viewer with the button that had it, and take the shortcuts along.
    if (box.matches(':focus-within')) editor.focusTable();
    box.hidden = !message || row !== undefined;
    box.classList.toggle('carom-calm', calm);
    setText(text, box.hidden ? '' : (message?.text ?? ''));
    extras.replaceChildren();
    if (link) extras.append(linkField('link', 'Link to this scene', link));
    for (const offer of [action, ...otherActions]) if (offer) extras.append(offerButton(editor, offer));
    if (message && !lasting) expireIn(row ? MESSAGE_MS.byRow : MESSAGE_MS.usual);
  });
  return box;
}

/** The warning that work is not being kept. No message replaces it, and it goes only when it is no longer true. */
function createWarning(editor: Editor): HTMLElement {
  const text = element('span', 'message-text', { role: 'alert' });
  const body = element('div', 'message-body', text, saveButton(editor));
  const box = element('div', 'message carom-warning', body);
  editor.state.watch(['warning'], ({ warning }) => {
    box.hidden = !warning;
    setText(text, warning ?? '');
  });
  return box;
}

function createProgress({ state }: Editor): HTMLElement {
  const text = element('div', 'loading-text');
  const fill = element('div', 'loading-fill');
  const notice = element('div', 'notice carom-loading', text, element('div', 'loading-bar', fill));
  labelled(notice, 'progressbar', 'Setting up the table');
  state.watch(['pendingLoads', 'loadStage'], ({ pendingLoads, loadStage }) => {
    const share = (loadStage ? LOAD_STAGES.indexOf(loadStage) + 1 : 0) / (LOAD_STAGES.length + 1);
    notice.hidden = pendingLoads === 0;
    notice.setAttribute('aria-valuenow', String(100 * share));
    fill.style.transform = `scaleX(${share})`;
    setText(text, loadStage ? STAGE_TEXTS[loadStage] : 'Setting up the table…');
  });
  return notice;
}

function createPaceNotice({ state }: Editor): HTMLElement {
  const notice = element('div', 'notice carom-slow', { role: 'status' });
  let slow = false;
  state.watch(['status', 'paused'], ({ status, paused }) => {
    const pace = paused || !status ? 1 : status.pace;
    slow = pace < (slow ? SLOW.until : SLOW.below);
    notice.hidden = !slow;
    const percent = Math.max(1, Math.round(pace * 20) * 5);
    setText(notice, slow ? `Time is slowed to about ${percent}%: this machine can’t keep up` : '');
  });
  return notice;
}

/** What the page has to say: errors, news, a long load, time running slow, and work that is not being kept. */
export function createNotices(editor: Editor): HTMLElement {
  const notices = [createMessage, createProgress, createPaceNotice, createWarning];
  return element('div', 'notices', ...notices.map((create) => create(editor)));
}

/** A message in place of the table. */
export function createBreakdown(text: string, ...buttons: HTMLElement[]): HTMLElement {
  return element('div', 'unavailable', { role: 'alert' }, element('p', 'unavailable-text', text), ...buttons);
}

/** Shows a message in place of the table while the worker has ended or the picture has gone. */
export function showBreakdowns(editor: Editor): void {
  let shown: HTMLElement | undefined;

  editor.state.watch(['workerFailure', 'pictureIsLost', 'warning'], (state) => {
    const { workerFailure, pictureIsLost, warning, showMyScenes } = state;
    shown?.remove();
    if (workerFailure) {
      shown = createBreakdown(`${workerFailure}. Reload the page to try again.`);
    } else if (pictureIsLost) {
      const isKept = showMyScenes !== null && !warning;
      const wayOut = isKept
        ? 'Your work is kept: reload the page to go on.'
        : 'Save the scene as a file, then reload the page.';
      shown = createBreakdown(
        `The browser has stopped drawing the table, as it may when graphics memory runs short. ${wayOut}`,
        ...(isKept ? [offerButton(editor, { label: 'Reload', press: () => location.reload() })] : []),
        saveButton(editor),
      );
    } else return;
    editor.stage.after(shown);
  });
}
