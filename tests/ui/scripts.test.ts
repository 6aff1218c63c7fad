import { describe, expect, test, vi } from 'vitest';
import { Events } from '../../src/app/embedding/events.ts';
import { remoteWorld } from '../../src/app/embedding/remote-world.ts';
import { ScriptLink } from '../../src/app/embedding/script-link.ts';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { select } from '../../src/editor/state/selection.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { CaromError } from '../../src/scene/error.ts';
import { validateViewChanges } from '../../src/scene/validate.ts';
import { Tab } from './tab.ts';

// What a page's script can do with a viewer, judged against a `World` that is given the same calls.

const PAIR = {
  spheres: [
    { x: -3, y: 0, vx: 2 },
    { x: 0, y: 0 },
  ],
};
const WITH_POCKET = { ...PAIR, zones: [{ kind: 'pocket', x: 5, y: 0, radius: 0.8 }] };

function scripted(tab) {
  const events = new Events();
  const heard = (...names) => {
    const list = [];
    for (const name of names) events.on(name, (event) => list.push(event));
    return list;
  };
  const call = (type, rest) => tab.simulation.call({ type, ...rest });
  const seek = (seconds) => call('seek', { seconds, relative: false });
  const world = remoteWorld(new ScriptLink(tab, [events]).ask);
  return { tab, world, on: events.on, heard, call, seek, bench: tab.worker.runner.bench };
}

async function open(scene) {
  const tab = await Tab.open();
  await tab.scenes.open({ scene });
  return scripted(tab);
}

async function outcomeOf(world, [member, ...args]) {
  try {
    return await world[member](...args);
  } catch (error) {
    return { isCaromError: error instanceof CaromError, message: error.message };
  }
}

describe('viewer.world', () => {
  const MAGNETS = [4, 5].map((x) => ({ x, y: 4, mode: 'magnetic', cluster: 0 }));
  const SCENE = { ...WITH_POCKET, spheres: [...PAIR.spheres, ...MAGNETS] };
  const CALLS = [
    ['add', { x: -5, y: -3, mass: 2, label: 'New' }],
    ['set', 4, { vy: 1, label: null }],
    ['applyImpulse', 4, { x: 1, y: 0.5 }],
    ['addWall', { x1: 8, y1: -2, x2: 8, y2: 2, open: true }],
    ['setWall', 0, { open: false }],
    ['addWall', { x1: -8, y1: -2, x2: -8, y2: 2, fixed: false }],
    ['addZone', { kind: 'counter', x: 0, y: 0, radius: 3 }],
    ['setZone', 1, { radius: 4 }],
    ['stepToCollision', 0.1],
    ['stepToCollision', 5],
    ['grab', 4],
    ['drag', 4, -2, -4],
    ['grabWall', 1],
    ['dragWall', 1, -7, 0],
    ['step', 3],
    ['release', 4, { x: 0, y: 3 }],
    ['releaseWall', 1],
    ['burst', 2, 1],
    ['configure', { table: { width: 17 } }],
    ['configure', { table: { width: 20 }, gravity: { y: -1 } }],
    ['setVelocities', new Float32Array([1, 0, 0, 1, -1, 0, 2, 2])],
    ['addLink', { kind: 'spring', a: 4, b: 2 }],
    ['addLink', { kind: 'rod', a: 0, x: 0, y: 5 }],
    ['setLink', 0, { length: 2, stiffness: 3 }],
    ['step', 0.5],
    ['links'],
    ['remove', 0],
    ...['walls', 'zones', 'spheres', 'measure', 'ids', 'positions', 'velocities', 'radii'].map((name) => [
      name,
    ]),
    ['get', 4],
    ['sphereAt', 9, 5],
    ['has', 0],
    ['touching', 4],
    ['raycast', { x: 0, y: 0 }, { x: 1, y: 0 }, { radius: 0.5 }],
    ['set', 4, { color: 0xff0000 }],
    ['setWall', 1, { color: 'tomato' }],
    ['removeWall', 0],
    ['removeZone', 0],
    ['removeLink', 0],
    ['toScene'],
  ];
  const REFUSED = [
    ['add'],
    ['add', { x: 99, y: 0 }],
    ['get', 9],
    ['get', () => 1],
    ['remove', '0'],
    ['set', 0, { mass: -1 }],
    ['set', 0, null],
    ['applyImpulse', 0, { x: Number.NaN, y: 0 }],
    ['setVelocities', [1]],
    ['setVelocities'],
    ['burst', 0, 1],
    ['configure', { table: { width: -1 } }],
    ['configure', null],
    ['drag', 0, 1, 1],
    ['release', 0, null],
    ['step', -1],
    ['stepToCollision', 'soon'],
    ['setWall', 3, {}],
    ['releaseWall', 0],
    ['removeZone', 7],
    ['addLink'],
    ['addLink', { kind: 'rod', a: 0, b: 9 }],
    ['setLink', 0, {}],
    ['removeLink', 0],
    ['sphereAt', 1],
    ['touching', 9],
    ['raycast', { x: 0, y: 0 }, { x: 0, y: 0 }],
    ['positions', new Float64Array(3)],
    ['positions', new Int32Array(8)],
    ['positions', []],
    ['ids', new Float32Array(8)],
    ['radii', null],
  ];

  test('it has every member of World but clone and the listeners, and gives the same bits', async () => {
    const { world } = await open(SCENE);
    const lacking = Object.getOwnPropertyNames(World.prototype).filter((name) => !(name in world));
    expect(lacking.sort()).toEqual(['clone', 'onCollision', 'onPocket', 'onZone']);
    expect(new Set(CALLS.map(([member]) => member))).toEqual(new Set(Object.keys(world)));
    const twin = new World(SCENE);
    const expected = CALLS.map(([member, ...args]) => twin[member](...args));
    expect(await Promise.all(CALLS.map((call) => outcomeOf(world, call)))).toEqual(expected);
    expect([await world.time, await world.count]).toEqual([twin.time, twin.count]);
  });

  test('a refusal is World’s, and leaves the world, the recorded future and undo alone', async () => {
    const { tab, world, seek, bench } = await open(SCENE);
    await tab.play(30);
    await seek(0.25);
    const stand = async () => [await world.toScene(), bench.session.run.span, bench.undoStack.all.length];
    const before = await stand();
    const twin = new World(SCENE);
    for (const call of REFUSED) {
      const expected = await outcomeOf(twin, call);
      expect(expected.isCaromError).toBe(true);
      if (typeof call[1] === 'function')
        expected.message = expect.stringMatching(/^get takes only plain data/);
      expect(await outcomeOf(world, call)).toEqual(expected);
    }
    expect(await stand()).toEqual(before);
  });

  test('arguments are read at the call, and a reader fills as much of `out` as it needs', async () => {
    const { world } = await open({});
    const sphere = { x: 0, y: 1 };
    for (sphere.x of [1, 3]) world.add(sphere);
    const out = new Float32Array(6).fill(7);
    expect(await world.positions(out)).toBe(out);
    expect([...out]).toEqual([1, 1, 3, 1, 7, 7]);
    expect([...(await world.ids(new Uint32Array(3).fill(9)))]).toEqual([0, 1, 9]);
  });

  test('calls keep their order around loads, fetched or not', async () => {
    const { tab, world } = await open({});
    const { scenes } = tab;
    scenes.open({ scene: PAIR });
    expect(await world.add({ x: 0, y: 3 })).toBe(2);
    world.remove(0);
    scenes.open({ scene: PAIR });
    expect(await world.count).toBe(2);

    const fetched = () => new Promise((resolve) => setTimeout(resolve, 5, { spheres: [{ x: 1, y: 1 }] }));
    scenes.openLater(fetched, (scene) => scenes.open({ scene }));
    const calls = [world.add({ x: 0, y: 3 }), scenes.snapshot(), world.remove(0), world.ids()];
    scenes.changeView({ trails: true });
    const [id, { spheres }, , ids] = await Promise.all(calls);
    expect([id, spheres.length, [...ids]]).toEqual([1, 2, [1]]);
    expect((await scenes.snapshot()).view).toEqual({ trails: true });
  });

  test('ids last through a pocket, a removal, rewind, Reset and undo', async () => {
    const { tab, world, seek } = await open(WITH_POCKET);
    const ids = async () => [...(await world.ids())];
    const [first, second] = await Promise.all([3, -3].map((y) => world.add({ x: 0, y, label: `${y}` })));
    await world.remove(first);
    await world.step(4);
    expect(await ids()).toEqual([0, second]);
    await seek(0);
    expect(await ids()).toEqual([0, 1, second]);
    await tab.scenes.reset();
    expect([await ids(), (await world.get(second)).label]).toEqual([[0, 1, second], '-3']);
    await tab.scenes.restore('undo');
    expect(await ids()).toEqual([0, 1, second]);
    await tab.scenes.restore('undo');
    expect(await ids()).toEqual([0, 1]);
    await world.add({ x: 5, y: 5 });
    await tab.scenes.restore('undo');
    expect(await ids()).toEqual([0, 1]);
  });

  test('a replay repeats a script bit for bit, and Aim foresees the pull of its hand', async () => {
    const { tab, world, on, seek, call } = await open({
      spheres: Array.from({ length: 10 }, (_, id) => ({
        x: 1.5 * id - 7,
        y: id === 4 ? 4 : 0,
        mass: id === 3 ? 5 : 1,
      })),
    });
    world.grab(3);
    for (let frame = 0; frame < 10; frame++) {
      world.applyImpulse(frame, { x: 0.03, y: -0.02 });
      world.drag(3, -2.5 + frame / 20, 0);
      await tab.play(3);
    }
    const shot = { type: 'shoot', id: 5, velocity: { x: -20, y: 0 } };
    const forecast = new Promise((resolve) => {
      tab.simulation.on('forecast', ({ forecast }) => forecast.isFinal && resolve(forecast));
    });
    tab.simulation.notify({ type: 'aim', aiming: { serial: 1, shot, hits: 2 } });
    await world.count;
    while (tab.worker.runner.tick() === 0);
    const { tracks } = await forecast;
    const hits = [];
    on('collision', (hit) => [hit.a, hit.b].includes(5) && hits.push(hit));
    await tab.scenes.edit([shot]);
    await tab.play(140);
    expect(tracks[0].contacts.map(({ time }) => time)).toEqual(hits.slice(0, 2).map(({ time }) => time));
    expect(tracks[0].contacts.map(({ other }) => other)).toEqual([3, 6]);
    await world.release(3);
    const end = await world.toScene();
    await seek(0);
    for (let step = 0; step < 170; step++) await call('step');
    expect(await world.toScene()).toEqual(end);
  });

  test('a script and the pointer can take a sphere from each other', async () => {
    const { tab, world } = await open(PAIR);
    const gesture = (type, to) => tab.simulation.notify({ type: 'gesture', gesture: { type, id: 1, to } });
    tab.state.update({ paused: false });
    gesture('take');
    await world.add({ x: 0, y: 4 });
    gesture('letGo');
    expect(await world.count).toBe(3);
    gesture('take');
    await world.release(1);
    gesture('move', { x: 0, y: -3 });
    await world.step(0.7);
    await world.release(1);
    gesture('letGo');
    expect((await world.get(1)).y).toBeCloseTo(-3, 1);
  });

  test('edits on every frame are one step of undo, say nothing, and take bounded memory', async () => {
    const { tab, world, bench } = await open({ spheres: [...PAIR.spheres, { x: 0, y: 5, fixed: true }] });
    const steps = bench.undoStack.all.length;
    let ball = await world.add({ x: 5, y: -4 });
    for (let frame = 1; frame <= 800; frame++) {
      tab.worker.nowMs += 16;
      world.set(2, { x: frame / 100 });
      world.remove(ball);
      world.step(1 / 60);
      ball = await world.add({ x: 5, y: -4 });
      if (frame === 400) await tab.scenes.edit([setPart('spheres', 0, { mass: 5 })]);
    }
    expect(bench.undoStack.all.length - steps).toBe(2);
    expect(bench.session.run.last.setup.built.length).toBeLessThanOrEqual(1000);
    expect(tab.state.current.message).toBe(null);
    await tab.scenes.reset();
    const spheres = (await world.spheres()).map(({ id, x, mass }) => [id, x, mass]);
    expect(spheres).toEqual([
      [0, -3, 5],
      [1, 0, 1],
      [2, 8, 1],
      [ball, 5, 1],
    ]);
  });

  test('the log lets go of the velocities of long ago', async () => {
    const { bench } = await open(presets.gas({ count: 5000 }));
    const velocities = bench.session.world.velocities();
    // 120 MB in all.
    for (let frame = 0; frame < 1500; frame++) bench.applyForScript({ type: 'setVelocities', velocities });
    expect(bench.session.run.past.length * velocities.byteLength).toBeLessThan(65e6);
    expect(bench.session.run.logBytes).toBeGreaterThan(32e6);
  });

  test('the app keeps a script’s building through a reload', async () => {
    const { tab, world } = await open(PAIR);
    await world.add({ x: 0, y: 3, mass: 7 });
    await tab.saved();
    expect(await (await tab.reload()).masses()).toEqual([1, 1, 7]);
  });

  test('disposal settles the calls under way, and refuses later ones', async () => {
    const { tab, world } = await open(PAIR);
    const sent = world.spheres();
    await null;
    const unsent = world.add({ x: 0, y: 3 });
    tab.end();
    const outcomes = await Promise.allSettled([sent, unsent, world.count, world.ids(new Int32Array(3))]);
    for (const { reason } of outcomes)
      expect(reason).toEqual(new CaromError('this viewer has been disposed of'));
  });
});

describe('events', () => {
  test('every hit and exit comes as World tells it, and nothing is sent to no listener', async () => {
    const scene = {
      ...presets.gas({ count: 60 }),
      walls: [{ x1: 0, y1: -3, x2: 1, y2: 3 }],
      zones: [{ kind: 'pocket', x: 5, y: 0, radius: 1.5 }],
    };
    const { tab, world, heard } = await open(scene);
    const post = vi.spyOn(tab.worker.runner.host, 'post');
    const twin = new World(scene);
    const play = async (steps) => {
      for (let step = 0; step < steps; step++) twin.step(1 / 60);
      await tab.play(steps);
    };
    await play(30);
    expect(post.mock.calls.filter(([{ type }]) => type === 'events')).toEqual([]);
    const [got, expected] = [heard('collision', 'pocket'), []];
    for (const listen of ['onCollision', 'onPocket']) twin[listen]((event) => expected.push(event));
    await play(120);
    twin.step(2);
    await world.step(2);
    expect(expected.some(({ wall }) => wall === 0) && expected.some(({ zone }) => zone === 0)).toBe(true);
    expect(got).toEqual(expected);
  });

  test('previews, summaries and seeks are silent, and a run to a hit tells of it once', async () => {
    const { tab, heard, seek, call } = await open({ spheres: [{ x: -3.01, y: 0, vx: 2 }, PAIR.spheres[1]] });
    const hits = heard('collision');
    const shot = { type: 'shoot', id: 1, velocity: { x: -5, y: 0 } };
    tab.simulation.notify({ type: 'aim', aiming: { serial: 1, shot, hits: 3 } });
    tab.simulation.notify({ type: 'aim', aiming: null });
    await tab.play(90);
    await call('summarize', { heaviestOnly: false });
    for (const seconds of [0, 1.4, 0.5]) await seek(seconds);
    expect(hits.map(({ time }) => time)).toEqual([expect.closeTo(1.005, 9)]);
    await call('runToCollision');
    expect(hits.length).toBe(2);
    await tab.play(20);
    expect(hits.length).toBe(2);
  });

  test('a search that finds no hit tells of no pocket', async () => {
    const { heard, call } = await open({ ...WITH_POCKET, spheres: [PAIR.spheres[0]] });
    const events = heard('pocket', 'rest');
    await call('runToCollision');
    expect(events).toEqual([]);
  });

  test('rest comes once for each stop, and never for a table that has not moved', async () => {
    const { tab, world, heard } = await open({ table: { friction: 2 }, spheres: [{ x: 0, y: 0 }] });
    const rests = heard('rest');
    await tab.play(5);
    for (const count of [1, 2]) {
      world.applyImpulse(0, { x: 1, y: 0 });
      const start = await world.time;
      await tab.play(60);
      world.set(0, { color: '#ff0000' });
      await tab.play(5);
      expect(rests.length).toBe(count);
      expect(Math.abs(rests.at(-1).time - start - 0.5)).toBeLessThan(0.05);
    }
  });

  test('a listener hears no more of a sphere that a listener has removed', async () => {
    const { world, on } = await open({
      spheres: [
        { x: -1.01, y: 0, vx: 6 },
        { x: 0, y: 0 },
        { x: 1.01, y: 0 },
      ],
    });
    const removals = [];
    on('collision', ({ a, b }) => removals.push(world.remove(a), world.remove(b)));
    await world.step(1 / 60);
    await Promise.all(removals);
    expect([...(await world.ids())]).toEqual([2]);
  });

  const COUNTED = {
    spheres: [{ x: -3, y: 0, vx: 6 }],
    zones: [-1, 1].map((x) => ({ kind: 'counter', x, y: 0, width: 1, height: 2 })),
  };
  const visit = (zone, from, to) =>
    [from, to].map((time) => ({ time: expect.closeTo(time, 9), zone, sphere: 0, entered: time === from }));

  test('zone comes as time passes and in a replay, but not from a seek', async () => {
    const { tab, heard, seek } = await open(COUNTED);
    const crossings = heard('zone');
    const both = [...visit(0, 1.5 / 6, 2.5 / 6), ...visit(1, 3.5 / 6, 4.5 / 6)];
    await tab.play(60);
    expect(crossings.splice(0)).toEqual(both);
    for (const seconds of [0, 0.3, 0.7, 0.5]) await seek(seconds);
    expect(crossings).toEqual([]);
    await tab.play(30);
    expect(crossings).toEqual(both.slice(2));
  });

  test('zone tells at once of an edit in a pause, but not of one that is refused', async () => {
    const { tab, world, heard } = await open(COUNTED);
    const crossings = heard('zone');
    await world.set(0, { x: 1 });
    expect(crossings.splice(0)).toEqual([{ time: 0, zone: 1, sphere: 0, entered: true }]);
    const edits = [{ x: -1 }, { x: 5 }, { mass: -1 }].map((changes) => setPart('spheres', 0, changes));
    await expect(tab.scenes.edit(edits)).rejects.toThrow('mass');
    await tab.set(0, { x: 5 });
    expect(crossings).toEqual([{ time: 0, zone: 1, sphere: 0, entered: false }]);
  });

  test('a zone listener that removes a sphere hears of no other counter that it reached', async () => {
    const { world, on, heard } = await open(COUNTED);
    const crossings = heard('zone');
    on('zone', ({ sphere, entered }) => entered && world.remove(sphere));
    await world.step(4 / 6);
    expect([await world.count, crossings]).toEqual([0, visit(0, 1.5 / 6, 2.5 / 6)]);
  });

  test('shot comes for Aim, a fling and a key, in a replay too, and for nothing else', async () => {
    const spheres = [...PAIR.spheres, { x: 0, y: 4 }, { x: 5, y: 4, fixed: true }];
    const { tab, world, heard, seek, bench } = await open({ spheres });
    const shots = heard('shot');
    const velocity = { x: 0, y: -1 };
    const takeAndLetGo = (id, velocity) => {
      bench.gesture({ type: 'take', id }, false);
      // A script's edit keeps a click from being taken back.
      bench.applyForScript(setPart('spheres', 3, { color: 'red' }));
      bench.gesture({ type: 'letGo', id, velocity }, false);
    };
    await tab.play(6);
    await tab.scenes.edit([{ type: 'shoot', id: 1, velocity }]);
    await tab.play(6);
    takeAndLetGo(0, undefined);
    takeAndLetGo(1, { x: 0, y: 0 });
    takeAndLetGo(0, velocity);
    await Promise.all([world.applyImpulse(1, velocity), world.grab(1), world.release(1, velocity)]);
    const refused = [1, 3].map((id) => ({ type: 'shoot', id, velocity }));
    await expect(tab.scenes.edit(refused)).rejects.toThrow('peg');
    await tab.play(6);
    await tab.scenes.edit([{ type: 'throw', id: 2, changes: {}, by: velocity }]);
    await tab.play(6);
    const expected = [1, 0, 2].map((id, turn) => ({
      time: expect.closeTo((turn + 1) / 10, 9),
      id,
      velocity,
    }));
    expect(shots.splice(0)).toEqual(expected);
    for (const seconds of [0, 0.35, 0]) await seek(seconds);
    expect(shots).toEqual([]);
    await tab.play(24);
    expect(shots).toEqual(expected);
  });

  test('a listener may throw or leave, and a bad name or listener is refused', async () => {
    const reportError = vi.fn();
    vi.stubGlobal('reportError', reportError);
    const { tab, world, on, heard } = await open(PAIR);
    const off = on('collision', () => {
      off();
      throw new Error('mine');
    });
    const hits = heard('collision');
    const selections = heard('select');
    await world.step(7);
    expect([hits.length, reportError.mock.calls]).toEqual([2, [[new Error('mine')]]]);
    expect(() => on('hit', () => {})).toThrow(/^name must be one of .*collision.*got "hit"/);
    expect(() => on('rest')).toThrow(/^listener must be a function/);

    select(tab.state, 'spheres', 1);
    await world.remove(1);
    await tab.scenes.snapshot();
    expect(selections).toEqual([
      { id: 1, spheres: [1], walls: [], zones: [], links: [] },
      { id: null, spheres: [], walls: [], zones: [], links: [] },
    ]);
  });
});

test('setView changes what it names, shows in the snapshot, and is checked like a scene’s view', async () => {
  const { tab } = await open({ ...PAIR, view: { trails: true, mine: 1 } });
  const set = async (changes) => {
    tab.scenes.changeView(validateViewChanges(changes));
    return (await tab.scenes.snapshot()).view;
  };
  const camera = { x: 1, y: 2, orbit: 0, tilt: 20, zoom: 3 };
  const all = {
    camera,
    projection: 'top',
    theme: 'dark',
    controls: ['tools'],
    tool: 'aim',
    playbackSpeed: 2,
  };
  expect(await set(all)).toEqual({ trails: true, mine: 1, ...all });
  expect(await set({ labels: true, trails: undefined })).toEqual({
    trails: true,
    mine: 1,
    labels: true,
    ...all,
  });
  expect(tab.state.current).toMatchObject({
    tool: 'aim',
    speed: 2,
    instruments: { labels: true, trails: true },
  });
  expect((await set({ camera: { zoom: 5 } })).camera).toEqual({ ...camera, zoom: 5 });
  const view = await set({ camera: null, controls: null, theme: 'none' });
  expect([view.camera, view.controls, view.theme, tab.camera]).toEqual([undefined, undefined, 'none', null]);
  expect(tab.scenes.viewing.readersTheme).toBe('dark');
  for (const [changes, message] of [
    [{ theme: 'pink' }, /^view.theme must be one of/],
    [{ camera: { ...camera, tilt: 91 } }, /^view.camera.tilt/],
    [{ camera: { zom: 2 } }, /^view.camera.zom/],
    [{ trails: null }, /^view.trails/],
    [undefined, /^view must/],
  ])
    expect(() => validateViewChanges(changes)).toThrow(message);
});
