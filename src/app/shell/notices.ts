import type { Editor } from '../../editor/editor.ts';
import { button, closeButton, element, setText } from '../../editor/widgets/dom.ts';
import { LOAD_STAGES, type LoadStage } from '../../runtime/protocol/messages.ts';

const MESSAGE_MS = { usual: 12_000, byRow: 6000 };
/** The notice comes and goes at different paces, so that it does not flicker. */
const SLOW = { below: 0.85, until: 0.95 };

const STAGE_TEXTS: Record<LoadStage, string> = {
  placing: 'Placing the spheres…',
  building: 'Building the world…',
  drawing: 'Drawing the table…',
};

function createLinkField(link: string): HTMLElement {
  const field = element('input', 'link');
  field.readOnly = true;
  field.value = link;
  field.setAttribute('aria-label', 'Link to this scene');
  field.addEventListener('focus', () => field.select());
  return field;
}

function createMessage(editor: Editor): HTMLElement {
  const { state, signal } = editor;
  const text = element('span', 'message-text');
  const extras = element('div', 'message-extras');
  const dismiss = (): void => state.update({ message: null });
  const body = element('div', 'message-body', text, extras);
  const box = element('div', 'message', body, closeButton('Dismiss', dismiss));
  let timer: ReturnType<typeof setTimeout> | undefined;
  text.setAttribute('role', 'alert');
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
    if (link) extras.append(createLinkField(link));
    for (const offer of [action, ...otherActions]) {
      if (offer)
        extras.append(button('action', offer.label, offer.label, () => editor.report(offer.press())));
    }
    if (message && !lasting) timer = setTimeout(dismiss, row ? MESSAGE_MS.byRow : MESSAGE_MS.usual);
  });
  return box;
}

/** No message replaces it, and it cannot be dismissed: it goes when it is no longer true. */
function createWarning(editor: Editor): HTMLElement {
  const text = element('span', 'message-text');
  const save = button('action', 'Save as a file', 'Save as a file', () =>
    editor.report(editor.files.saveScene()),
  );
  const box = element('div', 'message carom-warning', element('div', 'message-body', text, save));
  text.setAttribute('role', 'alert');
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
  notice.setAttribute('role', 'progressbar');
  notice.setAttribute('aria-label', 'Setting up the table');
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
  const notice = element('div', 'notice carom-slow');
  notice.setAttribute('role', 'status');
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
  return element(
    'div',
    'notices',
    createMessage(editor),
    createProgress(editor),
    createPaceNotice(editor),
    createWarning(editor),
  );
}
