import { shows } from '../../scene/access.ts';
import { isPivot } from '../../scene/links.ts';
import type { Vector } from '../../scene/types.ts';
import { minus, perpendicular } from '../../scene/vector.ts';
import type { MotionQuantity } from '../../scene/view.ts';
import type { Editor } from '../editor.ts';
import type { Condition, Controls } from '../fields/controls.ts';
import { drawnSpan } from '../parts/links.ts';
import { selectedId } from '../state/selection.ts';
import { isTilted } from '../state/state.ts';

const mainAxisOf = ({ x, y }: Vector): MotionQuantity => (Math.abs(y) > Math.abs(x) ? 'y' : 'x');

/** A quantity that shows the selection moving: a bob goes along its spring, or else swings across the tilt. */
export function motionToPlot({ state: { current }, view }: Pick<Editor, 'state' | 'view'>): MotionQuantity {
  const [linkId, sphereId] = [selectedId(current, 'links'), selectedId(current, 'spheres') ?? -1];
  const link = current.links.find(
    (each) => !isPivot(each) && (each.id === linkId || each.a === sphereId || each.b === sphereId),
  );
  const span = link?.kind === 'spring' && drawnSpan(view, link);
  if (span) return mainAxisOf(minus(span.to, span.from));
  if (link && current.status && isTilted(current))
    return mainAxisOf(perpendicular(current.status.settings.gravity));
  const { motionQuantity } = current.instruments;
  return motionQuantity === 'tension' ? 'x' : motionQuantity;
}

/** Opens the Motion chart, which follows the selection. */
export function addPlotButton(
  folder: Controls,
  label: string,
  subject: 'motion' | 'tension',
  applies: Condition,
): void {
  const { editor, box } = folder;
  const plot = (): void => {
    box.uncoverCards();
    editor.setInstruments({
      motionChart: true,
      motionQuantity: subject === 'tension' ? subject : motionToPlot(editor),
    });
  };
  folder.button(label, plot, (state) => applies(state) && shows(state.access, 'charts'));
}
