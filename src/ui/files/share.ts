import { encodeLink } from '../../formats/link.ts';
import { CaromError } from '../../scene/error.ts';
import type { App } from '../app.ts';
import { isAdjusted } from '../setup.ts';

async function copy({ state }: App, link: string, remark: string): Promise<void> {
  let copied = true;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    copied = false;
  }
  const text = (copied ? 'The link is copied.' : 'Here is the link to copy.') + remark;
  state.update({ message: { text, link, calm: true, lasting: true } });
}

/** Null if the scene is too large for a link. */
async function packScene({ simulation, scenes }: App): Promise<string | null> {
  try {
    return await simulation.call({ type: 'link', view: scenes.view });
  } catch (error) {
    if (error instanceof CaromError && error.message.includes('too large')) return null;
    throw error;
  }
}

/** Copies and shows a link to the scene: by name for an untouched preset, or else with the scene inside it. */
export async function share(app: App): Promise<void> {
  const { state, scenes, files } = app;
  await scenes.settled();
  const { setup, status } = state.current;
  const preset = status?.edited || isAdjusted(setup) ? null : setup.preset;
  const packed = preset && !scenes.viewIsChanged ? null : await packScene(app);
  const fragment = packed ?? (preset && (await encodeLink({ preset, options: { ...setup.options } })));
  if (!fragment) {
    const text = 'This scene is too large for a link. Send it as a file instead.';
    const action = { label: 'Save the file', press: (): Promise<void> => files.saveScene() };
    state.update({ message: { text, action, lasting: true } });
    return;
  }
  const dropsView = !packed && scenes.viewIsChanged;
  const remark = dropsView
    ? ' It opens the preset with its usual view, as the scene is too large to pack.'
    : '';
  await copy(app, new URL(`#${fragment}`, location.href).href, remark);
}
