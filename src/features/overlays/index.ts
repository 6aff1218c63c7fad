import type { Editor } from '../../editor/editor.ts';
import { element } from '../../editor/widgets/dom.ts';
import { Labels } from './labels.ts';
import { crampedSources } from './tag-subjects.ts';
import { TipHandles } from './tip-handles.ts';

/** Puts the instruments that are drawn on the table under the control of the app's switches. */
export function addOverlays(editor: Editor, root: HTMLElement, stage: HTMLElement): Labels {
  const { state, view } = editor;
  const layer = element('div', 'marks');
  // The panel has the same numbers and the same edits, for the selected sphere.
  layer.setAttribute('aria-hidden', 'true');
  stage.append(layer);
  const labels = new Labels(editor, layer, root);
  const handles = new TipHandles(editor, layer);
  labels.keepClearOf(() => handles.update());
  const update = (): void => labels.update();
  state.watch(['instruments'], ({ instruments }) => view.instruments.show(instruments));
  state.watch(['paused', 'tool'], update);
  // A source may be choked on a table at rest, which is not drawn again.
  let cramped = '';
  state.watch(['status'], (current) => {
    const before = cramped;
    cramped = crampedSources(current).join();
    if (cramped !== before) update();
  });
  editor.loop.onDraw(update);
  return labels;
}
