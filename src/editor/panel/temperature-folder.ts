import { clothDrags } from '../../scene/settings.ts';
import { type Condition, type Controls, untilNextScene } from '../fields/controls.ts';
import { type EditorState, isGame } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';

/** One press of Heat multiplies the energy by this, and one of Cool takes that back. */
const HEAT_FACTOR = 1.25;
/** Fewer spheres than this are a gas only if the scene treats them as one. */
const FEWEST_IN_GAS = 100;

/** Whether there is any motion to scale, or a thermostat to turn. */
function hasTemperature({ status }: EditorState): boolean {
  return status?.settings.thermostat !== undefined || (status?.meanKineticEnergy ?? 0) > 0;
}

/** A scene that holds a temperature or charts a gas, or a crowd that neither slows down, slides downhill nor sticks. */
function isGas({ status, scene: { ownView } }: EditorState): boolean {
  if (!status) return false;
  const { thermostat, table, gravity } = status.settings;
  if (thermostat !== undefined || ownView?.speedChart || ownView?.gasChart || ownView?.pressureChart)
    return true;
  const movesFreely = !clothDrags(table) && gravity.x === 0 && gravity.y === 0;
  return movesFreely && status.freeCount >= FEWEST_IN_GAS && status.census.mode !== 'magnetic';
}

function addFolder(panel: Controls, belongsHere: Condition, open: boolean): void {
  const { scenes, state } = panel.editor;
  const holdAt = (thermostat: number | null, stroke?: number): Promise<void> =>
    scenes.adjust({ type: 'configure', changes: { thermostat } }, stroke);
  const folder = panel.folder('Temperature', { open });
  const applies: Condition = (current) => belongsHere(current) && current.status?.meanKineticEnergy !== null;
  panel.showWhile(applies, folder.gui);
  folder.readout('Mean energy (J)', ({ status }) => formatNumber(status?.meanKineticEnergy ?? 0));
  for (const [label, factor] of Object.entries({ Heat: HEAT_FACTOR, Cool: 1 / HEAT_FACTOR })) {
    const button = folder.button(label, () => scenes.edit([{ type: 'heat', factor }]), hasTemperature);
    button.domElement.classList.add('carom-paired');
  }
  const hold = folder.toggle('Hold the temperature', {
    read: ({ status }) => status?.settings.thermostat !== undefined,
    write: (on) => holdAt(on ? (state.current.status?.meanKineticEnergy ?? null) : null),
  });
  folder.showWhile(hasTemperature, hold);
  folder.number('Held at (J)', {
    slider: [0.1, 1000],
    logarithmic: true,
    read: ({ status }) => status?.settings.thermostat,
    write: holdAt,
  });
}

/** In plain view, for a gas. */
export function addGasTemperature(panel: Controls): void {
  addFolder(panel, untilNextScene(isGas), true);
}

/** For any other scene but a game. */
export function addOtherTemperature(panel: Controls): void {
  const hasBeenGas = untilNextScene(isGas);
  addFolder(panel, (state) => !hasBeenGas(state) && !isGame(state), false);
}
