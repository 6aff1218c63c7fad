import type { App } from '../app.ts';
import { element, setText } from '../dom.ts';
import { formatNumber } from '../format.ts';
import { Pins, pinnedSpheres } from './pins.ts';

/** CSS pixels between a sphere and its label. */
const GAP = 7;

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
    const spheres = this.app.state.current.instruments.labels ? pinnedSpheres(this.app) : [];
    const tags = this.pins.place(
      spheres.map(({ id, onScreen: { x, y }, screenRadius }) => ({
        id,
        at: { x, y: y + screenRadius + GAP },
      })),
    );
    spheres.forEach(({ mass, velocity }, at) => {
      const [, massText, speedText] = tags[at].children;
      setText(massText, ` ${formatNumber(mass)} kg`);
      setText(speedText, `${formatNumber(Number(Math.hypot(velocity.x, velocity.y).toPrecision(3)))} m/s`);
    });
  }
}
