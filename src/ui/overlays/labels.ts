import type { Vector } from '../../scene/types.ts';
import type { App } from '../app.ts';
import { element, setText } from '../dom.ts';
import { formatNumber } from '../format.ts';
import { Pins, pinnedSpheres } from './pins.ts';

/** CSS pixels between a sphere and its label. */
const GAP = 7;
/** Among more spheres than this, all labels but the selected one's show only the number. */
const MOST_IN_FULL = 8;
/** About the size of a full label, in CSS pixels. */
const FULL = { width: 66, height: 33 };

/** Moves each label down until it is clear of those before it. */
function stack(labels: Vector[]): void {
  labels.forEach((label, at) => {
    const neighbours = labels.slice(0, at).filter(({ x }) => Math.abs(x - label.x) < FULL.width);
    for (const { y } of neighbours.sort((first, second) => first.y - second.y)) {
      if (Math.abs(y - label.y) < FULL.height) label.y = y + FULL.height;
    }
  });
}

/** Each sphere's number, mass and speed, under it. */
export class Labels {
  private readonly pins: Pins;

  constructor(
    private readonly app: App,
    layer: HTMLElement,
  ) {
    this.pins = new Pins(layer, (id) =>
      element(
        'div',
        'tag',
        element('b', 'tag-id', `#${id}`),
        element('span', 'tag-mass'),
        element('div', 'tag-speed'),
      ),
    );
  }

  update(): void {
    const { instruments, selectedId } = this.app.state.current;
    const spheres = instruments.labels ? pinnedSpheres(this.app) : [];
    const few = spheres.length <= MOST_IN_FULL;
    const pins = spheres.map(({ id, onScreen: { x, y }, screenRadius }) => ({
      id,
      at: { x, y: y + screenRadius + GAP },
    }));
    if (few) stack(pins.map(({ at }) => at));
    const tags = this.pins.place(pins);
    spheres.forEach(({ id, mass, velocity }, at) => {
      const [, massText, speedText] = tags[at].children;
      const speed = Number(Math.hypot(velocity.x, velocity.y).toPrecision(3));
      const inFull = few || id === selectedId;
      setText(massText, inFull ? ` ${formatNumber(mass)} kg` : '');
      setText(speedText, inFull ? `${formatNumber(speed)} m/s` : '');
    });
  }
}
