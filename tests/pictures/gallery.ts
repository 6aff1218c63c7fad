import { writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { World } from '../../src/engine/world.ts';
import { PICTURE } from '../../src/features/gallery/catalogue.ts';
import { type PresetName, type PresetOptions, presets } from '../../src/presets/index.ts';
import { isGate } from '../../src/scene/parts.ts';
import type { SceneView } from '../../src/scene/view.ts';
import { playUntil, settle } from './posing.ts';

interface Pose {
  /** Simulated seconds before the picture. */
  after: number;
  /** How many of them are played on screen, for the trails. */
  shown?: number;
  /** What a visitor would do first. */
  act?: (world: World) => void;
  view?: SceneView;
  options?: PresetOptions;
}

const QUALITY = 0.74;

const near = (x: number, y: number, zoom: number, tilt = 45, orbit = 0): SceneView => ({
  projection: 'perspective',
  camera: { x, y, zoom, tilt, orbit },
});

function throwHeaviest(world: World, speed: number) {
  const [{ id, x, y }] = world.spheres().sort((a, b) => b.mass - a.mass);
  const { centerOfMass } = world.measure();
  const scale = speed / Math.hypot(centerOfMass.x - x, centerOfMass.y - y);
  world.set(id, { vx: scale * (centerOfMass.x - x), vy: scale * (centerOfMass.y - y) });
}

const POSES: Partial<Record<PresetName, Pose>> = {
  threeModes: { after: 1 },
  eightBall: { after: 0.36, act: (world) => world.set(0, { vx: 8 }), view: near(0.55, 0, 1.9, 50, -25) },
  trickShot: {
    after: 0.55,
    shown: 0.55,
    options: { seed: 10 },
    act: (world) => world.set(0, { vx: 5 }),
    view: { ...near(-0.2, 0, 1.25, 35), trails: true, trailLength: 8 },
  },
  pool: { after: 0, view: near(0.75, 0, 3.2, 58, -62) },
  marbleRun: { after: 20 },
  rollingRace: { after: 4.6, view: near(0.5, -1, 1.55, 25) },
  mill: { after: 23, view: near(0.3, 0, 1.35, 42) },
  cradleOnStrings: { after: 2.1, shown: 1.2, view: near(0.8, 0, 1.35, 35, -12) },
  ballisticPendulum: {
    after: 0.6,
    shown: 0.6,
    view: { ...near(0.9, 0.8, 2.1, 35, -10), motionChart: false },
  },
  springs: { after: 3.2, view: { ...near(0, 0, 1.2, 25), motionChart: false } },
  doublePendulum: { after: 16, shown: 6, view: near(-3.4, 2.9, 2.05, 25) },
  conduction: { after: 30, view: { ...near(0, 0, 1.1, 30), temperatureChart: false } },
  heap: { after: 0.9, act: (world) => throwHeaviest(world, 12), view: near(2, 0, 1.45) },
  magnets: { after: 4, view: near(0, 0, 1.7, 45, 15) },
  stadium: { after: 14, shown: 5 },
  empty: { after: 0, view: near(0, 0, 0.95, 45, 14) },
  twoSpheres: { after: 0.3, view: near(-0.5, 0, 2) },
  newtonsCradle: { after: 0.1, view: near(-1, 0, 1.7, 50) },
  recoil: { after: 0.6, view: near(1.5, 0, 1.25, 30) },
  pi: { after: 0.3, view: near(-7, 0, 3, 50, -20) },
  gas: { after: 5 },
  twoGases: { after: 1.5, view: near(0, 0, 2.8, 40) },
  diffusion: { after: 4, act: (world) => world.setWall(world.walls().find(isGate).id, { open: true }) },
  piston: { after: 1, view: near(3, 0, 1.7, 50, -25) },
  brownian: { after: 8, shown: 8, view: near(0, 1, 2.6, 30) },
  classic: { after: 2 },
  sandpile: { after: 18, view: near(0, -0.8, 1.36, 25) },
  hourglass: { after: 9, view: near(0, -2.4, 1.35, 35) },
  galton: { after: 24, view: near(0, -5.5, 2.1, 35) },
  avalanche: { after: 3 },
  crystal: { after: 20 },
  granularCooling: { after: 25, view: near(0, 0, 1.05, 30) },
};

/** Drawn at twice the size, and scaled down by the browser, which also writes the WebP. */
async function take(page: Page, name: PresetName) {
  const { after, shown = 0, act, view, options } = POSES[name];
  const world = new World(presets[name](options));
  act?.(world);
  while (world.time < after - shown) world.step(1 / 60);
  const scene = world.toScene();
  await page.goto('/');
  await page.addStyleTag({ content: '.carom-stage > :not(canvas) { display: none }' });
  await page.waitForFunction('window.carom');
  await page.evaluate((scene) => window.carom.load(scene), {
    ...scene,
    view: { ...scene.view, ...view, controls: [], paused: true },
  });
  if (shown > 0) await playUntil(page, after);
  await settle(page);
  const png = (await page.screenshot()).toString('base64');
  const webp = await page.evaluate(
    async ([png, size, quality]) => {
      const canvas = Object.assign(document.createElement('canvas'), size);
      const large = await (await fetch(`data:image/png;base64,${png}`)).blob();
      const options = { resizeWidth: size.width, resizeHeight: size.height, resizeQuality: 'high' };
      canvas.getContext('2d').drawImage(await createImageBitmap(large, options), 0, 0);
      return canvas.toDataURL('image/webp', quality).split(',')[1];
    },
    [png, PICTURE, QUALITY],
  );
  const path = `assets/gallery/${name}.webp`;
  writeFileSync(path, webp, 'base64');
  return path;
}

const options = { viewport: { width: 2 * PICTURE.width, height: 2 * PICTURE.height } };

export const GALLERY_PICTURES = Object.fromEntries(
  Object.keys(POSES).map((name) => [name, { options, take: (page: Page) => take(page, name) }]),
);
