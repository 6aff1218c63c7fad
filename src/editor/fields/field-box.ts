import type { Core } from '../state/core.ts';
import { showComplaints } from './complaints.ts';

/** Makes an element the home of lil-gui's controls: it gets their look and their complaints, and keeps the focus when a field is left. */
export function holdFields(core: Pick<Core, 'state'>, box: HTMLElement): void {
  showComplaints(core, box);
  box.classList.add('carom-fields');
  box.tabIndex = -1;
  // Enter leaves a field. The focus stays on its row, so that the shortcuts work and Tab goes on from there.
  box.addEventListener(
    'keydown',
    ({ key, target }) => {
      if (key !== 'Enter' || !(target instanceof HTMLInputElement)) return;
      const row = target.closest<HTMLElement>('.lil-controller');
      row?.setAttribute('tabindex', '-1');
      row?.focus({ preventScroll: true });
    },
    true,
  );
}
