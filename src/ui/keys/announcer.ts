import type { SphereState, Vector } from '../../scene/types.ts';
import type { Core } from '../core.ts';
import { element } from '../dom.ts';
import { formatNumber } from '../format.ts';

export function describePlace({ x, y }: Vector): string {
  return `At x ${formatNumber(x)}, y ${formatNumber(y)} metres.`;
}

export function describeVelocity({ x, y }: Vector): string {
  return x === 0 && y === 0
    ? 'At rest.'
    : `Velocity x ${formatNumber(x)}, y ${formatNumber(y)} metres a second.`;
}

function describeSphere(sphere: SphereState): string {
  const { id, mode, mass, fixed, vx, vy } = sphere;
  const kind = `Sphere ${id} selected: ${mode}, ${fixed ? 'fixed' : `${formatNumber(mass)} kilograms`}.`;
  return `${kind} ${describePlace(sphere)} ${describeVelocity({ x: vx, y: vy })}`;
}

/** Tells screen readers what others see on the table: the scene, the selection, and whether time runs. */
export class Announcer {
  readonly element = element('div', 'announcer');

  constructor({ state }: Pick<Core, 'state'>) {
    this.element.setAttribute('aria-live', 'polite');
    this.element.setAttribute('aria-atomic', 'true');
    let announcedId: number | null = null;
    state.watch(['selectedId', 'status'], ({ selectedId, status }) => {
      const sphere = status?.inspected;
      if (selectedId === announcedId) return;
      if (selectedId === null) this.say('No sphere selected.');
      else if (sphere?.id === selectedId) this.say(describeSphere(sphere));
      else return;
      announcedId = selectedId;
    });
    state.watch(['paused'], ({ paused, status }) => status && this.say(paused ? 'Paused.' : 'Playing.'));
    state.watch(['scene'], ({ scene, status, paused }) => {
      if (!status) return;
      const spheres = status.count === 1 ? '1 sphere' : `${status.count} spheres`;
      this.say(`${scene.name ?? 'Scene'}: ${spheres}, ${paused ? 'paused' : 'playing'}.`);
    });
  }

  say(text: string): void {
    this.element.textContent = text;
  }
}
