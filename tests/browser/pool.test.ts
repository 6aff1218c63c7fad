import { expect, test } from 'vitest';
import { presets } from '../../src/presets/index.ts';
import { poolBall } from '../../src/presets/pool-table.ts';
import { seriousFindings } from './axe.ts';
import { openApp } from './harness.ts';
import { line, middleOf, shifted, User } from './user.ts';

test('a shot with the mouse fills the tray and clears the table, Undo takes it back, and Rack again starts anew', async () => {
  const { page, problems, close } = await openApp({ path: '#preset=pool' });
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
  // Low on the large ball, so that the cue ball does not follow it in.
  await user.click(shifted(await middleOf(page.getByRole('slider', { name: 'Tip' })), 0, 20));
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

  // The hand carries another ball, but cannot fling it.
  await recordShots(page);
  await page.keyboard.press('1');
  const from = await user.position(1);
  await user.press(from);
  await user.drag(line(from, shifted(from, 0, 30)));
  await expect.poll(async () => (await user.sphere(0)).y).toBeLessThan(-0.05);
  await user.drag(line(shifted(from, 0, 30), shifted(from, 0, 50)));
  await user.release(shifted(from, 0, 50));
  await expect.poll(() => user.sphere(0)).toMatchObject({ label: '12', vx: 0, vy: 0 });
  expect(await page.evaluate(() => window.shots)).toEqual([]);

  // Follow takes the cue ball that has come back, and not the other.
  await expect.poll(async () => (await user.snapshot()).spheres.length).toBe(2);
  await page.evaluate(() => window.carom.setView({ projection: 'perspective' }));
  await page.keyboard.press('v');
  const stage = await middleOf(page.locator('.carom-stage'));
  const offCentre = async (id) => Math.abs((await user.position(id)).x - stage.x);
  await expect
    .poll(async () => [(await offCentre(2)) < 40, (await offCentre(1)) > 200])
    .toEqual([true, true]);

  await user.load({});
  expect(await tray.isVisible()).toBe(false);
  expect(problems).toEqual([]);
  await close();
});

const PHONE = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 0.25,
};
const ballsAt = (places) =>
  Object.entries(places).map(([number, [x, y]]) => poolBall(Number(number), { x, y }));
const angleIn = async (page) => Number.parseFloat(await page.locator('.carom-cue-angle').textContent());
const waitForCue = (page) => page.locator('.carom-cue-card:not(.carom-cue-idle)').waitFor();

async function swipe(user: User, from, to) {
  await user.touch('touchStart', [from], 600);
  for (const point of line(from, to)) await user.touch('touchMove', [point]);
  await user.touch('touchEnd', []);
}

function recordShots(page) {
  return page.evaluate(() => {
    window.shots = [];
    window.carom.on('shot', (shot) => window.shots.push(shot));
  });
}

test('on a phone only the cue ball is shot, a drag anywhere aims, and the slider gives any power', async () => {
  const { page, problems, close } = await openApp({ path: '#preset=pool', ...PHONE });
  const user = await User.at(page);
  await recordShots(page);
  // The cue ball lies on a cushion by the screen's edge, with another ball beside it.
  const scene = { ...presets.pool(), spheres: ballsAt({ 0: [-1, 0.6064], 1: [-0.93, 0.6064], 2: [0.5, 0] }) };
  await user.load(scene);
  await waitForCue(page);
  await user.frames();
  const [cue, other] = [await user.position(0), await user.position(2)];
  expect(cue.x).toBeLessThan(60);

  await swipe(user, shifted(other, 3, 3), shifted(other, 60, 30));
  await expect.poll(() => angleIn(page)).toBeLessThan(0);
  await user.tap(other);
  const toOther = (Math.atan2(-0.6064, 1.5) * 180) / Math.PI;
  await expect.poll(() => angleIn(page)).toBeCloseTo(toOther, 0);
  const before = await angleIn(page);
  await user.tap(await middleOf(user.button('Turn anticlockwise')));
  await expect.poll(() => angleIn(page)).toBeCloseTo(before + 0.1, 5);
  const slider = await page.getByRole('slider', { name: 'Power' }).boundingBox();
  await user.tap({ x: slider.x + slider.width - 2, y: slider.y + slider.height / 2 });
  await page.getByText('10 m/s').waitFor();
  expect(await page.evaluate(() => window.shots)).toEqual([]);
  await user.tap(await middleOf(user.button('Shoot')));
  await user.button('Skip the wait').waitFor();
  const [{ id, velocity }] = await page.evaluate(() => window.shots);
  expect([id, Math.hypot(velocity.x, velocity.y)]).toEqual([0, expect.closeTo(10, 9)]);

  // Undo brings back the aim. A touch that is nearer to the other ball still pulls the cue ball.
  await user.button('Undo').click();
  await waitForCue(page);
  await expect.poll(() => angleIn(page)).toBeCloseTo(before + 0.1, 5);
  await swipe(user, shifted(cue, 0, -9), shifted(cue, 80, 40));
  await expect.poll(() => page.evaluate(() => window.shots.map(({ id }) => id))).toEqual([0, 0]);
  expect(problems).toEqual([]);
  await close();
});

test.each([
  ['a desk', { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 0.25 }],
  ['a phone', PHONE],
])(
  'eight-ball with a friend on %s: a foul, ball in hand, the win, and no notice on a pocket',
  async (_, screen) => {
    const { page, problems, close } = await openApp({ path: '#preset=eightBall', ...screen });
    const user = await User.at(page);
    const card = page.getByRole('region', { name: 'Eight-ball' });
    await card.getByText('Your break.').waitFor();
    const scene = presets.eightBall();
    const game = { shots: 9, pocketed: [], eightBall: { turn: 0, isBreak: false, inHand: false, solids: 0 } };
    // Pegs in the pockets' places show where those are on the screen.
    const pegs = scene.zones.map(({ x, y }) => ({ x, y, radius: 0.001, fixed: true }));
    const spheres = [...ballsAt({ 0: [-0.5, -0.2], 3: [1, 0], 8: [0, 0.5] }), ...pegs];
    await user.load({ ...scene, game, spheres });
    await page.evaluate(() => window.carom.setView({ playbackSpeed: 5 }));
    await card.getByLabel('Opponent').selectOption('friend');
    await card.getByText('Player 1’s shot.').waitFor();
    await waitForCue(page);
    await page.locator('.carom-stage').focus();
    await page.keyboard.press('Control+ArrowLeft');
    for (let press = 0; press < 2; press++) await page.keyboard.press('Control+ArrowDown');
    await page.keyboard.press('Enter');
    await card.getByText('Player 1’s foul: the cue ball hit no ball. Ball in hand to Player 2.').waitFor();

    // The ball goes in line with the 8 and a side pocket, which is where the 8 is from the pocket opposite.
    const handle = page.getByRole('slider', { name: 'Cue ball in hand' });
    await handle.waitFor();
    const [eight, opposite] = [await user.position(2), await user.position(7)];
    const [from, to] = [await middleOf(handle), line(eight, opposite)[0]];
    await user.press(from);
    await user.drag(line(from, to));
    await user.release(to);
    await expect.poll(async () => Math.abs((await user.sphere(0)).x)).toBeLessThan(0.03);
    await expect.poll(async () => Math.abs((await angleIn(page)) - 90)).toBeLessThan(5);
    await page.keyboard.press('e');
    for (let press = 0; press < 5; press++) await page.keyboard.press('ArrowDown');
    expect(await page.getByRole('slider', { name: 'Tip' }).getAttribute('aria-valuetext')).toBe(
      'Draw: side 0, height -0.25',
    );
    await page.keyboard.press('Enter');
    await card.getByText('The 8 is down. Player 2 wins!').waitFor();

    await page.keyboard.press('Shift+N');
    await page.getByRole('button', { name: 'Controls' }).click();
    await user.button('Share').click();
    await page.getByRole('button', { name: 'Controls' }).click();
    await page.getByLabel('Link to this scene').waitFor();
    const covered = await page.evaluate(() => {
      const boxes = [
        ...document.querySelectorAll('.carom-message, .carom-toast, .carom-game-banner, .carom-card'),
      ];
      return [3, 4, 5, 6, 7, 8].flatMap((id) => {
        const { x, y } = window.carom.screenPosition(id);
        const isOver = ({ left, right, top, bottom }) =>
          x > left - 12 && x < right + 12 && y > top - 12 && y < bottom + 12;
        return boxes.filter((box) => isOver(box.getBoundingClientRect())).map(({ className }) => className);
      });
    });
    expect(covered).toEqual([]);
    await user.button('Dismiss').click();
    if (screen === PHONE) expect(await seriousFindings(page)).toEqual([]);
    await user.button('New game').click();
    await card.getByText('Player 2’s break.').waitFor();
    expect(problems).toEqual([]);
    await close();
  },
);

test('a trick says why it was missed, Retry keeps the aim, and the camera can stand behind the cue', async () => {
  const { page, problems, close } = await openApp({
    path: '#preset=trickShot&seed=10',
    viewport: { width: 900, height: 640 },
  });
  const user = await User.at(page);
  const card = page.getByRole('region', { name: 'Trick shot' });
  await card.getByText('Pot all six balls with one shot.').waitFor();
  await waitForCue(page);
  await page.locator('.carom-stage').focus();
  await page.keyboard.press('Control+ArrowLeft');
  const angle = await angleIn(page);
  await user.button('Shoot').click();
  await user.button('Skip the wait').click();
  await card.getByText(/did not drop|Scratch/).waitFor();
  await user.button('Retry').click();
  await waitForCue(page);
  await expect.poll(() => angleIn(page)).toBe(angle);

  await card.getByText(/^Hint: /).waitFor();
  await user.button('Next').click();
  await card.getByText(/^Bank the 1/).waitFor();
  await waitForCue(page);
  await user.button('Behind the cue').click();
  // The cue points at the 1, which is then straight up the screen from the cue ball.
  const across = async () => {
    const [cue, ball] = [await user.position(0), await user.position(1)];
    return Math.abs(ball.x - cue.x) / Math.max(cue.y - ball.y, 0);
  };
  await expect.poll(across).toBeLessThan(0.02);
  expect(problems).toEqual([]);
  await close();
});
