import { expect, test, vi } from 'vitest';
import { makeLink } from '../../src/app/sharing/links.ts';
import { keepPreferences } from '../../src/app/storage/preferences.ts';
import { parseScene } from '../../src/formats/index.ts';
import { Tab } from './tab.ts';

const sceneIn = (theme: unknown, version = 2) => ({ version, spheres: [{ x: 0, y: 0 }], view: { theme } });
const themeOf = (tab: Tab) => tab.state.current.theme;

async function visit() {
  const tab = await Tab.open();
  keepPreferences(tab, tab.scenes.viewing);
  return tab;
}

test('the reader’s theme lasts through other scenes, undo and a later visit', async () => {
  const tab = await visit();
  tab.state.update({ theme: 'light' });
  await tab.scenes.openPreset('pi');
  expect(themeOf(tab)).toBe('light');
  expect(themeOf(await visit())).toBe('light');
  tab.state.update({ theme: 'dark' });
  await tab.scenes.restore('undo');
  expect(themeOf(tab)).toBe('dark');
});

test.each(['light', 'none'])(
  'a scene’s theme %s goes with the scene, and comes back by undo',
  async (theme) => {
    const tab = await visit();
    await tab.scenes.open({ scene: sceneIn(theme) });
    expect(themeOf(tab)).toBe(theme);
    await tab.scenes.openPreset('pi');
    expect(themeOf(tab)).toBe('dark');
    await tab.scenes.restore('undo');
    expect(themeOf(tab)).toBe(theme);
    expect(themeOf(await visit())).toBe('dark');
  },
);

test('a file and a link hold the theme that is on screen', async () => {
  vi.stubGlobal('matchMedia', () => ({ matches: false }));
  const tab = await visit();
  expect((await tab.scenes.snapshot()).view).not.toHaveProperty('theme');
  expect((await makeLink(tab)).isPacked).toBe(false);
  tab.state.update({ theme: 'light' });
  expect((await tab.scenes.snapshot()).view.theme).toBe('light');
  expect((await makeLink(tab)).isPacked).toBe(true);
  await tab.scenes.open({ scene: sceneIn('light') });
  tab.state.update({ theme: 'dark' });
  expect((await tab.scenes.snapshot()).view.theme).toBe('dark');
});

test('an unknown theme is refused, unless it is from version 1, where it is kept and ignored', async () => {
  expect(() => parseScene(JSON.stringify(sceneIn('sepia')))).toThrow(/view\.theme .*"sepia"/);
  const tab = await visit();
  tab.state.update({ theme: 'light' });
  await tab.scenes.open({ scene: parseScene(JSON.stringify(sceneIn('sepia', 1))) });
  expect(themeOf(tab)).toBe('light');
  expect((await tab.scenes.snapshot()).view.theme).toBe('sepia');
});
