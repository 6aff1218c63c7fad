import type { Editor } from '../../editor/editor.ts';
import { capitalize, formatNumber } from '../../editor/text/format.ts';
import { element } from '../../editor/widgets/dom.ts';
import type { SphereTraits } from '../../engine/types.ts';
import { hexOf } from '../../scene/colors.ts';
import { MODES, type Mode } from '../../scene/types.ts';
import type { Instruments } from '../../scene/view.ts';
import { changeDetector } from '../../view/gpu/lists.ts';
import type { ArrowKind } from '../../view/instruments/arrows.ts';
import type { LegendKey } from '../../view/instruments/instrument-layers.ts';
import { CLUSTER_COLORS, cssInk, LONE_COLOR, MODE_COLORS, RAMP } from '../../view/theme/palette.ts';

/** What the legend can truly say of a scene in which spheres may have colours of their own. */
interface OwnColors {
  /** The modes on the table whose spheres all have the mode's colour. */
  modes: readonly Mode[];
  /** The other colours that each stand for a mass which no other has; none if there are too many. */
  kinds: { color: string; mass: number }[];
}

const MOST_KINDS = 4;

export function ownColorsOf({ color, mass, mode, fixed }: SphereTraits): OwnColors {
  // A sphere in its mode's colour is keyed below zero.
  const keyOf = (index: number): number => (color[index] < 0 ? -1 - mode[index] : color[index]);
  const showing = MODES.map(() => false);
  const hidden = MODES.map(() => false);
  /** The mass for each colour; NaN for a colour that has several. */
  const masses = new Map<number, number>();
  for (let index = 0; index < color.length; index++) {
    // An elastic peg is a plain stud, and shows no mode.
    if (color[index] < 0) showing[mode[index]] ||= !fixed[index] || MODES[mode[index]] !== 'elastic';
    else hidden[mode[index]] ||= !fixed[index];
    if (fixed[index] || masses.size > MOST_KINDS + MODES.length) continue;
    const key = keyOf(index);
    masses.set(key, (masses.get(key) ?? mass[index]) === mass[index] ? mass[index] : Number.NaN);
  }
  const unnamed = [...masses].filter(([key]) => key >= 0 || hidden[-1 - key]);
  const isTelling = ([key, own]: [number, number]): boolean =>
    !Number.isNaN(own) &&
    !mass.some((other, index) => other === own && !fixed[index] && keyOf(index) !== key);
  return {
    modes: MODES.filter((_, index) => showing[index] && !hidden[index]),
    kinds: (unnamed.length > MOST_KINDS ? [] : unnamed.filter(isTelling)).map(([key, own]) => ({
      color: key < 0 ? MODE_COLORS[MODES[-1 - key]] : hexOf(key),
      mass: own,
    })),
  };
}

const RAMP_STOPS = RAMP.map((_, stop) => cssInk(({ ramp }) => ramp[stop]));
const NO_COLORS: OwnColors = { modes: [], kinds: [] };

/** A sample of the class `carom-NAME` in this paint, and its meaning. */
function entry(name: string, paint: string, text: string, textBefore = ''): HTMLElement {
  const sample = element('span', `sample carom-${name}`);
  sample.style.setProperty('--carom-swatch', paint);
  return element('span', 'legend-entry', textBefore, sample, text);
}

function colorEntries({ colorBy }: Instruments, { ramp }: LegendKey, own: OwnColors): HTMLElement[] {
  if (colorBy === 'mode') {
    return [
      ...own.modes.map((mode) => entry(`swatch carom-${mode}`, MODE_COLORS[mode], capitalize(mode))),
      ...own.kinds.map(({ color, mass }) => entry('dot', color, `${formatNumber(mass)} kg`)),
    ];
  }
  if (colorBy === 'cluster') {
    const wheel = `conic-gradient(${CLUSTER_COLORS.join(', ')})`;
    return [entry('dot', wheel, 'A colour for each cluster'), entry('dot', LONE_COLOR, 'Alone')];
  }
  if (!ramp) return [];
  const [min, max] = [formatNumber(ramp.min), formatNumber(ramp.max)];
  if (min === max) return [entry('dot', RAMP_STOPS[(RAMP.length - 1) / 2], `Mass ${max} kg`)];
  const paint = `linear-gradient(to right, ${RAMP_STOPS.join(', ')})`;
  const top = { speed: ` ${max}+ m/s`, spin: ` ${max}+ m/s at the rim`, mass: ` ${max} kg` }[colorBy];
  return [entry('ramp', paint, top, `${capitalize(colorBy)} ${min} `)];
}

function tensionEntries({ topTension }: LegendKey): HTMLElement[] {
  if (topTension === null) return [];
  const [push, none, pull] = [0, 1, 2].map((stop) => cssInk(({ tension }) => tension[stop]));
  // The hints say where a hue is half way to grey, as in the links' shader.
  const paint = `linear-gradient(to right, ${push}, 35%, ${none}, 65%, ${pull})`;
  const top = topTension > 0 ? ` ${formatNumber(topTension)}+ N` : '';
  return [entry('ramp', paint, ` Pull${top}`, `Push${top} `)];
}

function markEntries({ centerOfMass }: Instruments, key: LegendKey): HTMLElement[] {
  const share = (stride: number): string => (stride > 1 ? `, 1 sphere in ${stride}` : '');
  const arrow = (kind: ArrowKind, perMetre: number, unit: string): HTMLElement => {
    const color = cssInk((inks) => inks[kind]);
    return entry('arrow-sample', color, `1 m is ${formatNumber(perMetre)} ${unit}${share(key.arrowStride)}`);
  };
  const entries: HTMLElement[] = [];
  if (key.velocityPerMetre) entries.push(arrow('velocity', key.velocityPerMetre, 'm/s'));
  if (key.momentumPerMetre) entries.push(arrow('momentum', key.momentumPerMetre, 'kg·m/s'));
  if (key.spinPerHalfTurn) {
    const meaning = `Half a turn is ${formatNumber(key.spinPerHalfTurn)} m/s at the rim${share(key.arrowStride)}`;
    entries.push(
      entry(
        'arc-sample',
        cssInk((inks) => inks.spin),
        meaning,
      ),
    );
  }
  const trail = `Last ${formatNumber(key.trailSeconds ?? 0)} s${share(key.trailStride)}`;
  if (key.trailSeconds) entries.push(entry('trail-sample', '', trail));
  if (centerOfMass) entries.push(entry('dot carom-center-sample', '', 'Centre of mass'));
  return entries;
}

/** What the colours and the marks on the table stand for. */
export function createLegend(editor: Editor): HTMLElement {
  const legend = element('div', 'legend');
  const [traitsChanged, hasChanged] = [changeDetector(), changeDetector()];
  let own = NO_COLORS;
  editor.loop.onFrame(({ traits }) => {
    if (traitsChanged(traits)) own = ownColorsOf(traits);
  });
  editor.loop.onDraw(() => {
    const { instruments } = editor.state.current;
    const { key } = editor.view.instruments;
    // With a game's look, a colour stands for neither a mode nor a mass.
    const named = editor.view.painter.look ? NO_COLORS : own;
    if (!hasChanged(instruments.colorBy, instruments.centerOfMass, JSON.stringify([key, named]))) return;
    legend.replaceChildren(
      ...colorEntries(instruments, key, named),
      ...tensionEntries(key),
      ...markEntries(instruments, key),
    );
  });
  return legend;
}
