import type { Editor } from '../../editor/editor.ts';
import { tell } from '../../editor/state/core.ts';
import { button, element, labelled, setText } from '../../editor/widgets/dom.ts';
import { CaromError } from '../../scene/error.ts';
import type { Feature } from '../feature.ts';
import styles from './clip.css?inline';
import { Clip } from './clip.ts';

/** The browser holds the whole video in memory: at the highest bit rate, some 90 MB a minute. */
const LONGEST_MINUTES = 5;
const TICK_MS = 250;

declare module '../../editor/state/state.ts' {
  interface EditorState {
    /** Whether a clip is being recorded. */
    isRecording?: boolean;
  }
}

/** Such as "1:07". */
function formatElapsed(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

/** Records one clip at a time, with a sign that shows its length and stops it. */
class ClipControl {
  private readonly elapsed = labelled(element('span', 'clip-time'), 'timer', 'Length of the clip');
  private readonly stopButton = button('clip-stop', 'Stop and save the clip', 'Stop', () => this.stop());
  readonly sign = element('div', 'clip', { hidden: true }, this.elapsed, this.stopButton);
  private clip: Clip | null = null;

  constructor(private readonly editor: Editor) {
    editor.loop.onDraw(() => this.clip?.addFrame());
    editor.signal.addEventListener('abort', () => this.stop());
  }

  /** Resolves once the clip has been stopped and saved. */
  async record(): Promise<void> {
    const { editor } = this;
    if (!('MediaRecorder' in globalThis))
      throw new CaromError('This browser has no video recorder. Use another, or record the screen.');
    const clip = new Clip(editor.view);
    this.show(clip);
    editor.view.invalidate();
    editor.loop.drawNow();
    editor.say('Recording a clip.');
    const ticker = setInterval(() => this.tick(clip), TICK_MS);
    const video = await clip.video;
    clearInterval(ticker);
    this.show(null);
    if (video.size === 0) throw new CaromError('The browser recorded nothing. Try a longer clip.');
    editor.files.download(video, video.type.startsWith('video/mp4') ? '.mp4' : '.webm');
  }

  stop(): void {
    this.clip?.stop();
  }

  private tick(clip: Clip): void {
    setText(this.elapsed, formatElapsed(clip.seconds));
    if (clip.seconds < 60 * LONGEST_MINUTES) return;
    clip.stop();
    const text = `The clip has reached its limit of ${LONGEST_MINUTES} minutes, and is saved.`;
    tell(this.editor.state, text, { lasting: true });
  }

  private show(clip: Clip | null): void {
    const { editor, sign } = this;
    // Space must go on to pause the table, and not press Clip again. Stop would take the focus away with it.
    if (clip || sign.matches(':focus-within')) editor.focusTable();
    this.clip = clip;
    sign.hidden = !clip;
    setText(this.elapsed, formatElapsed(0));
    editor.state.update({ isRecording: clip !== null });
  }
}

/** Export → Clip, which records the table to a video. */
export const clip: Feature = {
  styles,
  mount(editor, { notes }) {
    const control = new ClipControl(editor);
    notes.append(control.sign);
    editor.actions.add({
      name: ({ isRecording }) => (isRecording ? 'Stop the clip' : 'Clip'),
      bar: 'export',
      run: () => (editor.state.current.isRecording ? control.stop() : control.record()),
    });
  },
};
