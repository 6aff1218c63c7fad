import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SpeedAndAngle } from '../../src/editor/selection/speed-and-angle.ts';
import { select } from '../../src/editor/state/selection.ts';
import { sectionsOf, verdictOf } from '../../src/features/inspector/text.ts';
import { readingsOf } from '../../src/features/ruler/geometry.ts';
import { KeptRuns, keptRunsOf } from '../../src/features/runs/kept-runs.ts';
import { Tab } from './tab.ts';

const lesson = readFileSync(new URL('../../docs/lessons.md', import.meta.url), 'utf8').replace(/\s+/g, ' ');

test('the lesson on momentum works as written', async () => {
  const tab = await Tab.open();
  const { scenes, state, simulation } = tab;
  const shiftJ = () => simulation.call({ type: 'seek', seconds: -Number.MAX_VALUE, relative: false });
  const pressC = async () => {
    await simulation.call({ type: 'runToCollision' });
    return state.current.status.inspection.hit;
  };
  const velocities = ({ parties }) => parties.map(({ after }) => after.velocity.x);
  const close = (...numbers) => numbers.map((number) => expect.closeTo(number, 9));

  await scenes.openPreset('twoSpheres');
  await tab.set(1, { vx: -2 });
  const headOn = await pressC();
  expect([headOn.impulse, ...velocities(headOn)]).toEqual(close(7.5, -4.5, 0.5));
  await tab.play(180);

  await shiftJ();
  await scenes.adjust({ type: 'setAllModes', mode: 'magnetic' });
  const stuck = await pressC();
  expect(velocities(stuck)).toEqual(close(-0.75, -0.75));
  expect(verdictOf(stuck)).toContain('9.375 J of kinetic energy is lost');
  await tab.play(60);

  await shiftJ();
  await scenes.adjust({ type: 'configure', changes: { rules: 'classic' } });
  expect(verdictOf(await pressC())).toContain('15 kg·m/s of momentum');

  expect(lesson).toContain('6. For a glancing hit, press Shift+J, and go back to the physical rules');
  await shiftJ();
  await scenes.adjust({ type: 'configure', changes: { rules: 'physical' } });
  await scenes.adjust({ type: 'setAllModes', mode: 'elastic' });
  for (const gesture of [{ type: 'take' }, { type: 'move', to: { x: -4, y: 1 } }, { type: 'letGo' }])
    simulation.notify({ type: 'gesture', gesture: { id: 0, ...gesture } });
  const glancing = await pressC();
  // The radii add up to 1.3 m. The impulse is twice the reduced mass of 0.75 kg, times 5 m/s along the normal.
  const sine = 1 / 1.3;
  const cosine = Math.sqrt(1 - sine ** 2);
  const impulse = 7.5 * cosine;
  const [x, y] = [3 - impulse * cosine, impulse * sine];
  const [speed, angle] = [Math.hypot(x, y).toFixed(3), `${((Math.atan2(y, x) * 180) / Math.PI).toFixed(2)}°`];
  const [light, , together] = sectionsOf(glancing);
  expect(light.rows.slice(1, 3).map(([, , after]) => after)).toEqual([speed, angle]);
  expect(together.rows[0].slice(1)).toEqual(['(-3, 0)', '(-3, 0)']);
  expect(lesson).toContain(`leave at ${speed} m/s and ${angle}`);

  const runs = new KeptRuns(tab);
  await tab.play(60);
  await runs.keep();
  await scenes.reset();
  select(state, 'spheres', 1);
  await tab.set(1, { mass: 1 });
  await new SpeedAndAngle(state, scenes).setSpeed(0);
  await pressC();
  await tab.play(60);
  await runs.keep();
  const [x1, y1] = keptRunsOf(state.current)[1].paths[0].points.slice(2);
  expect(readingsOf([{ x: x1, y: y1 }, ...(await scenes.snapshot()).spheres])[0]).toBe('90°');
  await tab.saved();
});

test.each([
  [3, -2, 1],
  [3, -0.01, 0.125],
  [0.001, -40, 1],
  [1000, -2, 8],
  [1, 2.5, 1],
])('its laws hold for a heavy sphere of %d kg at %d m/s, played at %d times', async (mass, vx, speed) => {
  const tab = await Tab.open();
  const { scenes, state, simulation } = tab;
  await scenes.openPreset('twoSpheres');
  // It stands close, so that the light sphere reaches it before a rail does.
  await tab.set(1, { x: -2, mass, vx });
  simulation.notify({ type: 'playback', paused: true, speed });
  const together = (3 + mass * vx) / (1 + mass);
  for (const [mode, after] of [
    ['elastic', [2 * together - 3, 2 * together - vx]],
    ['magnetic', [together, together]],
  ] as const) {
    await simulation.call({ type: 'seek', seconds: -Number.MAX_VALUE, relative: false });
    await scenes.adjust({ type: 'setAllModes', mode });
    await simulation.call({ type: 'runToCollision' });
    const { parties } = state.current.status.inspection.hit;
    expect(parties.map((party) => party.after.velocity.x)).toEqual(
      after.map((each) => expect.closeTo(each, 9)),
    );
    await tab.play(600);
    const { momentum, railMomentum } = state.current.status.measurement;
    expect(momentum.x + railMomentum.x).toBeCloseTo(3 + mass * vx, 6);
  }
  await tab.saved();
});
