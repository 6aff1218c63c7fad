import { expect, test } from 'vitest';
import { presets } from '../../src/presets/index.ts';
import { seriousFindings } from './axe.ts';
import { openApp } from './harness.ts';
import { User } from './user.ts';

test('a shot with the mouse fills the tray and clears the table, Undo takes it back, and Rack again starts anew', async () => {
  const { page, problems } = await openApp({ path: '#preset=pool' });
  const user = await User.at(page);
  const tray = page.getByRole('region', { name: 'Tray' });
  await tray.getByText('15 balls to go').waitFor();
  expect(await user.button('Aim').getAttribute('aria-pressed')).toBe('true');
  await page.getByText('Pull back from the cue ball, and let go').waitFor();

  // The last ball stands at a side pocket, in line with the cue ball.
  const scene = presets.pool();
  const spheres = [
    { ...scene.spheres[0], x: 0, y: 0.3 },
    { ...scene.spheres[12], x: 0, y: 0.58 },
  ];
  await user.load({ ...scene, spheres, view: { ...scene.view, projection: 'top' } });
  await user.frames();
  const [cue, ball] = [await user.position(0), await user.position(1)];
  const back = { x: cue.x + 2 * (cue.x - ball.x), y: cue.y + 2 * (cue.y - ball.y) };
  await user.press(cue);
  await user.drag([back]);
  await user.release(back);
  await tray.getByText('Table cleared in 1 shot!').waitFor();
  expect(await tray.getByRole('listitem').allTextContents()).toEqual(['12']);
  expect(await seriousFindings(page)).toEqual([]);

  await page.keyboard.press('Control+z');
  await tray.getByText('0 shots').waitFor();
  expect(await tray.getByRole('listitem').count()).toBe(0);
  await page.keyboard.press('Control+Shift+z');
  await user.button('Rack again').click();
  await tray.getByText('1 ball to go').waitFor();
  expect(await user.position(0)).toEqual(cue);

  // Without the last ball in its way, the cue ball drops.
  const aside = { ...spheres[1], x: 0.8, y: 0 };
  await user.load({ ...scene, spheres: [spheres[0], aside], view: { ...scene.view, projection: 'top' } });
  await user.frames();
  await user.press(cue);
  await user.drag([back]);
  await user.release(back);
  await page.getByText('Scratch! The cue ball dropped').waitFor();

  await user.load({});
  expect(await tray.isVisible()).toBe(false);
  expect(problems).toEqual([]);
});
