import type { Controls } from '../fields/controls.ts';
import type { EditorState } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';

/** One press of Heat multiplies the energy by this, and one of Cool takes that back. */
const HEAT_FACTOR = 1.25;

/** Whether there is any motion to scale, or a thermostat to turn. */
function hasTemperature({ status }: EditorState): boolean {
  return status?.settings.thermostat !== undefined || (status?.meanKineticEnergy ?? 0) > 0;
}

export function addTemperatureFolder(panel: Controls): void {
  const { scenes, state } = panel.editor;
  const holdAt = (thermostat: number | null, stroke?: number): Promise<void> =>
    scenes.adjust({ type: 'configure', changes: { thermostat } }, stroke);
  const folder = panel.folder('Temperature');
  folder.readout('Mean energy (J)', ({ status }) => formatNumber(status?.meanKineticEnergy ?? 0));
  for (const [label, factor] of Object.entries({ Heat: HEAT_FACTOR, Cool: 1 / HEAT_FACTOR })) {
    const button = folder.button(label, () => scenes.edit([{ type: 'heat', factor }]), hasTemperature);
    button.domElement.classList.add('carom-paired');
  }
  folder.toggle('Hold the temperature', {
    read: ({ status }) => status?.settings.thermostat !== undefined,
    enabled: hasTemperature,
    write: (on) => holdAt(on ? (state.current.status?.meanKineticEnergy ?? null) : null),
  });
  folder.number('Held at (J)', { read: ({ status }) => status?.settings.thermostat, write: holdAt });
  // A thermostat changes what the scene does, so it is not left out of sight.
  let heldIn: number | undefined;
  state.watch(['scene'], ({ scene, status }) => {
    if (status?.settings.thermostat !== undefined) heldIn = scene.id;
    panel.refresh();
  });
  folder.openWhile(({ scene }) => scene.id === heldIn);
}
