import { expect, test } from 'vitest';
import { addPart, setPart } from '../../src/document/commands/part-commands.ts';
import { typicalTraits } from '../../src/editor/parts/spheres.ts';
import { usualSource } from '../../src/editor/parts/zone-defaults.ts';
import { Tab } from './tab.ts';

// A new sphere with a restitution and no mode is inelastic, and an elastic one carries an unused restitution.

const elastic = { mode: 'elastic', restitution: 0.4 };
const source = { kind: 'source', x: 5, y: 0, radius: 1, rate: 20, sphere: { ...elastic, radius: 0.1 } };
const modes = async (tab) => new Set((await tab.scenes.snapshot()).spheres.map(({ mode }) => mode));

test.each([
  ['a restitution for all', () => [{ type: 'setAllRestitutions', restitution: 0.2 }]],
  ['a sphere’s restitution', () => [setPart('spheres', 0, { restitution: 0.2 })]],
  ['a source’s restitution', () => [setPart('zones', 0, { sphere: { restitution: 0.2 } })]],
  ['a tool’s sphere', (status) => [addPart('spheres', { ...typicalTraits(status), x: 0, y: 3 })]],
  ['a new source', (status) => [addPart('zones', { ...source, x: -5, ...usualSource(status) })]],
  [
    'a copy',
    async (_, tab) => [
      await tab.simulation.call({
        type: 'planCopies',
        source: { spheres: [0], walls: [], zones: [0], links: [] },
      }),
    ],
  ],
])('an elastic table stays so after %s, a Reset and a reload', async (_, commandsFor) => {
  let tab = await Tab.open();
  await tab.scenes.open({ scene: { spheres: [{ x: 0, y: 0, ...elastic }], zones: [source] } });
  await tab.scenes.edit(await commandsFor(tab.state.current.status, tab));
  await tab.play(15);
  expect(await modes(tab)).toEqual(new Set(['elastic']));
  await tab.saved();
  tab = await tab.reload();
  await tab.scenes.reset();
  await tab.play(15);
  expect(tab.state.current.status.count).toBeGreaterThan(3);
  expect(await modes(tab)).toEqual(new Set(['elastic']));
});
