import type { Editor } from '../../editor/editor.ts';
import { capitalize, formatNumber } from '../../editor/text/format.ts';
import { element } from '../../editor/widgets/dom.ts';
import type { SphereTraits } from '../../engine/types.ts';
import type { Instruments } from '../../scene/view.ts';
import type { Key } from '../../view/instruments/instrument-layers.ts';
import { CLUSTER_COLORS, cssInk, LONE_COLOR, MODE_COLORS, RAMP } from '../../view/theme/palette.ts';
import { type OwnColors, ownColorsOf } from './own-colors.ts';

const RAMP_STOPS = RAMP.map((_, stop) => cssInk(({ ramp }) => ramp[stop]));
const NO_COLORS: OwnColors = { modes: [], kinds: [] };

function sample(name: string, paint = ''): HTMLElement {
  const node = element('span', name);
  node.style.setProperty('--carom-swatch', paint);
  return node;
}

function entry(...parts: (Node | string)[]): HTMLElement {
  return element('span', 'legend-entry', ...parts);
}

function colorEntries({ colorBy }: Instruments, { ramp }: Key, own: OwnColors): HTMLElement[] {
  if (colorBy === 'mode') {
    const modes = own.modes.map((mode) =>
      entry(sample(`swatch carom-${mode}`, MODE_COLORS[mode]), capitalize(mode)),
    );
    return [
      ...modes,
      ...own.kinds.map(({ color, mass }) => entry(sample('dot', color), `${formatNumber(mass)} kg`)),
    ];
  }
  if (colorBy === 'cluster') {
    const wheel = `conic-gradient(${CLUSTER_COLORS.join(', ')})`;
    return [
      entry(sample('dot', wheel), 'A colour for each cluster'),
      entry(sample('dot', LONE_COLOR), 'Alone'),
    ];
  }
  if (!ramp) return [];
  const [min, max] = [formatNumber(ramp.min), formatNumber(ramp.max)];
  if (min === max) return [entry(sample('dot', RAMP_STOPS[(RAMP.length - 1) / 2]), `Mass ${max} kg`)];
  const bar = sample('ramp', `linear-gradient(to right, ${RAMP_STOPS.join(', ')})`);
  return [entry(`${capitalize(colorBy)} ${min} `, bar, colorBy === 'speed' ? ` ${max}+ m/s` : ` ${max} kg`)];
}

function markEntries({ centerOfMass }: Instruments, key: Key): HTMLElement[] {
  const share = (stride: number): string => (stride > 1 ? `, 1 sphere in ${stride}` : '');
  const arrow = (color: string, perMetre: number, unit: string): HTMLElement =>
    entry(sample('arrow-sample', color), `1 m is ${formatNumber(perMetre)} ${unit}${share(key.arrowStride)}`);
  const entries: HTMLElement[] = [];
  if (key.velocityPerMetre)
    entries.push(
      arrow(
        cssInk((inks) => inks.velocity),
        key.velocityPerMetre,
        'm/s',
      ),
    );
  if (key.momentumPerMetre)
    entries.push(
      arrow(
        cssInk((inks) => inks.momentum),
        key.momentumPerMetre,
        'kg·m/s',
      ),
    );
  if (key.trailSeconds) {
    entries.push(
      entry(sample('trail-sample'), `Last ${formatNumber(key.trailSeconds)} s${share(key.trailStride)}`),
    );
  }
  if (centerOfMass) entries.push(entry(sample('dot carom-center-sample'), 'Centre of mass'));
  return entries;
}

/** What the colours and the marks on the table stand for. */
export function createLegend(editor: Editor): HTMLElement {
  const legend = element('div', 'legend');
  let traits: SphereTraits | undefined;
  let own = NO_COLORS;
  let shown = '';
  editor.onFrame((frame) => {
    if (frame.traits !== traits) own = ownColorsOf(frame.traits);
    traits = frame.traits;
  });
  editor.loop.onDraw(() => {
    const { instruments } = editor.state.current;
    const { key } = editor.view.instruments;
    // On a table that is dressed for a game, a colour stands for neither a mode nor a mass.
    const named = editor.view.look ? NO_COLORS : own;
    const wanted = JSON.stringify([instruments.colorBy, instruments.centerOfMass, key, named]);
    if (wanted === shown) return;
    shown = wanted;
    legend.replaceChildren(...colorEntries(instruments, key, named), ...markEntries(instruments, key));
  });
  return legend;
}
