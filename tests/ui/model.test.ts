import { expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { Random } from '../../src/presets/random.ts';
import { byKind, KINDS } from '../../src/scene/kinds.ts';
import { Tab } from './tab.ts';

// The model keeps everything and shares nothing: a run is a scene and a list of events, replayed from its
// start for each question, and undo is a stack of whole copies. Parts go by their place in the list.

const STEP = { type: 'step' };

const newRun = (setup, start = setup, earlierRows = []) => ({
  setup,
  start,
  earlierRows,
  events: [],
  done: 0,
});

function newDocument(scene, name = scene.name) {
  const { view = {}, ...setup } = new World(scene).toScene();
  const {
    projection = 'perspective',
    playbackSpeed = 1,
    trails = false,
    energyChart = false,
    camera = null,
  } = view;
  // The cover is the same object in every copy of a document.
  const cover = {
    name,
    view: { projection, speed: playbackSpeed, trails, energyChart, camera },
    isMine: false,
  };
  return { cover, run: newRun(setup) };
}

function rowOf(world) {
  const { kineticEnergy, potentialEnergy, momentum, collisions, railCollisions, railImpulse } =
    world.measure();
  return {
    time: world.time,
    kineticEnergy,
    potentialEnergy,
    momentumX: momentum.x,
    collisions,
    railCollisions,
    railImpulse,
  };
}

/** The world after the events so far, and the rows that it left on the way. */
function replay({ start, earlierRows, events, done }) {
  const world = new World(start);
  const rows = [...earlierRows];
  let steps = 0;
  events.slice(0, done).forEach(({ type, index, changes, ...move }, at) => {
    const id = world.spheres()[index]?.id;
    if (type === 'step') {
      if (steps++ % 6 === 0 || events[at - 1].type !== 'step') rows.push(rowOf(world));
      world.step(1 / 60);
    } else if (type === 'add') world.add(changes);
    else if (type === 'remove') world.remove(id);
    else if (type === 'wall') world.addWall(changes);
    else if (type === 'zone') world.addZone(changes);
    else if (type === 'move') {
      for (const [place, ends] of move.walls) world.setWall(place, ends);
      for (const [place, point] of move.zones) world.setZone(place, point);
      for (const [place, point] of move.spheres) world.set(world.spheres()[place].id, point);
    } else if (type === 'tilt') world.configure(changes);
    else world.set(id, changes);
  });
  return { world, rows };
}

const shifted = ({ x, y }, by) => ({ x: x + by.x, y: y + by.y });
const endsOf = ({ x1, y1, x2, y2 }, by = { x: 0, y: 0 }) => ({
  x1: x1 + by.x,
  y1: y1 + by.y,
  x2: x2 + by.x,
  y2: y2 + by.y,
});

/** Walls, zones and a sphere that is moved alone start where they were put. A group's spheres shift as it did. */
function moveInSetup(scene, { walls, zones, spheres, by }) {
  const isAlone = walls.length + zones.length + spheres.length === 1;
  for (const [place, ends] of walls) Object.assign(scene.walls[place], ends);
  for (const [place, point] of zones) Object.assign(scene.zones[place], point);
  for (const [place, point] of spheres)
    Object.assign(scene.spheres[place], isAlone ? point : shifted(scene.spheres[place], by));
}

/**
 * Whether a part is in the way of another, or a rail, anywhere between one layout and the next. The model leaves
 * such moves to the tests of building, since it cannot say where room is found.
 */
function isCrowded(before, after) {
  const boxOf = (xs, ys, reach) =>
    [xs, ys].map((values) => [Math.min(...values) - reach, Math.max(...values) + reach]);
  const meet = (first, second) =>
    first.every(([low, high], axis) => low < second[axis][1] && high > second[axis][0]);
  const walls = after.walls.map((wall, at) => {
    const both = [wall, before.walls[at]];
    return boxOf(
      both.flatMap(({ x1, x2 }) => [x1, x2]),
      both.flatMap(({ y1, y2 }) => [y1, y2]),
      0.2,
    );
  });
  const spheres = after.spheres.map(({ x, y, radius }, at) =>
    boxOf([x, before.spheres[at].x], [y, before.spheres[at].y], radius),
  );
  const zones = after.zones.map(({ x, y }) => boxOf([x], [y], 0));
  const halves = [after.table.width / 2, after.table.height / 2];
  return (
    [...walls, ...spheres, ...zones].some((box) =>
      box.some(([low, high], axis) => Math.max(-low, high) > halves[axis]),
    ) ||
    spheres.some((sphere) => walls.some((wall) => meet(sphere, wall))) ||
    after.spheres.some((first, at) =>
      after.spheres
        .slice(0, at)
        .some(({ x, y, radius }) => Math.hypot(first.x - x, first.y - y) < first.radius + radius),
    )
  );
}

/** The set-up with all of the run's building, and none of its throws. */
function built({ setup, events }) {
  const scene = structuredClone({ walls: [], zones: [], ...setup });
  for (const { type, index, changes, ...move } of events) {
    if (type === 'wall') scene.walls.push({ ...changes });
    if (type === 'zone') scene.zones.push({ ...changes });
    if (type === 'move') moveInSetup(scene, move);
    if (type === 'add') scene.spheres.push({ ...changes });
    if (type === 'remove') scene.spheres.splice(index, 1);
    if (type === 'set') Object.assign(scene.spheres[index], changes);
    if (type === 'tilt') Object.assign(scene, changes);
  }
  return scene;
}

class Model {
  now = newDocument({
    name: 'First',
    spheres: [-4, 0, 4].map((x) => ({ x, y: x / 2, vx: 9, vy: x })),
    walls: [{ x1: -6, y1: 3, x2: -6, y2: 4, fixed: false, vx: 0.5 }],
  });
  undo = [];
  redo = [];
  /** What storage holds of each scene that has been edited, by its id there. */
  mine = new Map();
  file = null;

  change(next) {
    this.undo.push(this.now);
    this.redo = [];
    this.now = next;
  }

  restore(from, to) {
    if (from.length === 0) return;
    to.push(this.now);
    this.now = from.pop();
  }

  move(changes) {
    this.now = { ...this.now, run: { ...this.now.run, ...changes } };
  }

  edit(...added) {
    const { run, cover } = this.now;
    const events = [...run.events.slice(0, run.done), ...added];
    cover.isMine = true;
    this.change({ cover, run: { ...run, events, done: events.length } });
  }

  /** To just before the step of this number. */
  seek(step) {
    const { events } = this.now.run;
    const places = events.flatMap((event, at) => (event === STEP ? at : []));
    this.move({ done: places[step] ?? events.length });
  }

  get steps() {
    const { events, done } = this.now.run;
    return events.slice(0, done).filter((event) => event === STEP).length;
  }

  /** A document as it comes out of storage: with no timeline, at the first moment that has all of its building. */
  static reopened({ cover, run }) {
    const lastBuilding = run.events.findLastIndex(({ type }) => type !== 'step' && type !== 'throw');
    const { world, rows } = replay({ ...run, done: Math.max(run.done, lastBuilding + 1) });
    return { cover, run: newRun(built(run), world.toScene(), rows) };
  }
}

function commandOf({ type, index, changes }, ids) {
  if (type === 'add') return { ...addPart('spheres', changes), isExact: true };
  if (type === 'wall' || type === 'zone') return addPart(`${type}s`, changes);
  if (type === 'set') return setPart('spheres', ids[index], changes);
  if (type === 'remove') return removePart('spheres', ids[index]);
  return type === 'tilt' ? { type: 'configure', changes } : { type, id: ids[index], changes };
}

/** What has been moved after play, over all seeds. */
const moved = { walls: 0, slidPistons: 0, zones: 0, groups: 0, loneSpheres: 0 };

function noteMove({ walls, zones, spheres }, present, setup) {
  const hasSlid = ([at]) => present.walls[at].x1 !== setup.walls[at].x1;
  moved.slidPistons += walls.filter(hasSlid).length;
  moved.walls += walls.filter((wall) => !hasSlid(wall)).length;
  moved.zones += zones.length;
  if (spheres.length > 0)
    moved[walls.length + zones.length + spheres.length > 1 ? 'groups' : 'loneSpheres']++;
}

/** Each does one thing to the app and to the model. */
const ACTIONS = {
  async edit({ tab, model, random, pick }) {
    const index = pick([...tab.ids.keys()]);
    const tilt = { type: 'tilt', changes: { gravity: { x: 0, y: pick([0, -3]) } } };
    const weigh = { type: 'set', index, changes: { mass: 1 + 9 * random.next() } };
    const add = {
      type: 'add',
      changes: { x: random.within(3), y: random.within(3), vx: 5, radius: 0.3, fixed: pick([true, false]) },
    };
    const events = pick([
      [weigh],
      [add],
      [tilt],
      [weigh, add, tilt],
      [{ type: 'throw', index, changes: { vx: random.within(20), vy: random.within(20) } }],
      tab.ids.length > 2 ? [{ type: 'remove', index }] : [add],
    ]);
    await tab.scenes.edit(events.map((event) => commandOf(event, tab.ids)));
    model.edit(...events);
  },
  async addPart({ tab, model, random, pick }) {
    const [x, y] = [random.within(3), pick([-3.5, 3])];
    const wall = { x1: x, y1: y, x2: x, y2: y + 0.5 };
    const event = pick([
      { type: 'wall', changes: wall },
      { type: 'wall', changes: { ...wall, fixed: false, vx: pick([-1, 1]) } },
      { type: 'zone', changes: { kind: 'counter', x, y, radius: 1 } },
    ]);
    await tab.scenes.edit([commandOf(event, tab.ids)]);
    model.edit(event);
  },
  async moveParts({ tab, model, random }) {
    const { run } = model.now;
    const present = { walls: [], zones: [], ...replay(run).world.toScene() };
    const setup = built({ ...run, events: run.events.slice(0, run.done) });
    for (let tries = 0; tries < 50; tries++) {
      const by = { x: Math.round(random.within(8)) / 8, y: Math.round(random.within(8)) / 8 };
      const some = (parts, moved) =>
        [...parts.entries()].flatMap(([at, part]) => (random.next() < 0.5 ? [[at, moved(part, by)]] : []));
      const move = {
        by,
        spheres: some(present.spheres, shifted),
        walls: some(present.walls, endsOf),
        zones: some(present.zones, shifted),
        links: [],
      };
      const [nextPresent, nextSetup] = structuredClone([present, setup]);
      for (const kind of KINDS)
        for (const [at, fields] of move[kind]) Object.assign(nextPresent[kind][at], fields);
      moveInSetup(nextSetup, move);
      const isEmpty = KINDS.every((kind) => move[kind].length === 0);
      if (isEmpty || isCrowded(present, nextPresent) || isCrowded(setup, nextSetup)) continue;
      const selection = byKind((kind) => move[kind].map(([at]) => (kind === 'spheres' ? tab.ids[at] : at)));
      await tab.scenes.edit([{ type: 'move', selection, by }]);
      model.edit({ type: 'move', ...move });
      if (present.time > (setup.time ?? 0)) noteMove(move, present, setup);
      return;
    }
  },
  async play({ tab, model, pick }) {
    const count = pick([1, 7, 25]);
    await tab.play(count);
    const wanted = model.steps + count;
    model.seek(wanted);
    model.move({ events: [...model.now.run.events, ...Array(wanted - model.steps).fill(STEP)] });
    model.seek(wanted);
  },
  async rewind({ tab, model, random }) {
    const step = Math.floor(random.next() * 1.2 * model.steps);
    await tab.simulation.call({
      type: 'seek',
      seconds: model.now.run.start.time + step / 60,
      relative: false,
    });
    model.seek(step);
  },
  async undo({ tab, model }) {
    await tab.scenes.restore('undo');
    model.restore(model.undo, model.redo);
  },
  async redo({ tab, model }) {
    await tab.scenes.restore('redo');
    model.restore(model.redo, model.undo);
  },
  async reset({ tab, model }) {
    await tab.scenes.reset();
    model.change({ ...model.now, run: newRun(new World(built(model.now.run)).toScene()) });
  },
  async startFromHere({ tab, model }) {
    await tab.scenes.startFromHere();
    model.now.cover.isMine = true;
    const setup = { ...replay(model.now.run).world.toScene(), time: 0, totals: {} };
    model.change({ ...model.now, run: newRun(setup) });
  },
  async look({ tab, model, pick, random }) {
    const camera = { x: random.within(5), y: 0, orbit: 20, tilt: 30, zoom: 2 };
    const { cover } = model.now;
    const changes = pick([
      { camera },
      { speed: 0.5 },
      { trails: true },
      { energyChart: true },
      { projection: pick(['top', 'perspective']) },
    ]);
    cover.view = { ...cover.view, ...changes };
    const { projection, speed, trails, energyChart } = cover.view;
    tab.camera = cover.view.camera;
    tab.state.update({
      projection,
      speed,
      instruments: { ...tab.state.current.instruments, trails, energyChart },
    });
  },
  async changeScene({ tab, model, pick }) {
    const [preset, options] = pick([
      ['twoSpheres', {}],
      ['gas', { count: 6 }],
    ]);
    await tab.scenes.openPreset(preset, options);
    model.change(newDocument(presets[preset](options)));
  },
  async save({ tab, model }) {
    const text = await (await tab.scenes.read({ type: 'write', format: 'json' })).file.text();
    model.file = { text, scene: replay(model.now.run).world.toScene(), cover: { ...model.now.cover } };
  },
  async open({ tab, model }) {
    if (!model.file) return;
    const { text, scene, cover } = model.file;
    await tab.openFile('unused title', text);
    model.change({ cover: { ...cover, isMine: false, isFile: true }, run: newRun(scene) });
  },
  async reload(context) {
    const { tab, model, pick } = context;
    if (!model.now.cover.isMine && !model.now.cover.isFile) await ACTIONS.edit(context);
    await tab.saved();
    // Half of the time, an edit sets out and the page is gone before the worker hears of it.
    if (pick([true, false]) && model.now.run.done === model.now.run.events.length) {
      tab.worker.isDeaf = true;
      const changes = { mass: pick([2, 3, 4]) };
      const index = tab.ids.length - 1;
      tab.set(index, changes).catch(() => undefined);
      model.now = Model.reopened(model.now);
      model.edit({ type: 'set', index, changes });
    } else model.now = Model.reopened(model.now);
    context.tab = await tab.reload();
    model.undo = [];
    model.redo = [];
  },
  async openMine({ tab, model, pick }) {
    const summaries = (await tab.myScenes.list()).filter((summary) => !tab.myScenes.isOnTable(summary));
    if (summaries.length === 0) return;
    const summary = pick(summaries);
    await tab.myScenes.open(summary);
    const { cover, run } = Model.reopened(model.mine.get(summary.id));
    model.change({ cover: { ...cover }, run });
  },
};

const MIX = [
  ...Object.keys(ACTIONS),
  'edit',
  'edit',
  'moveParts',
  'moveParts',
  'play',
  'play',
  'play',
  'undo',
  'rewind',
];

const close = (record) =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [
      key,
      typeof value === 'number' ? expect.closeTo(value, 7) : value,
    ]),
  );

const AT_START = { atStart: true, paused: true, access: {} };

function layoutOf({ spheres, walls = [], zones = [] }) {
  return [...walls.map((wall) => endsOf(wall)), ...[...spheres, ...zones].map(({ x, y }) => ({ x, y }))];
}

async function expectAgreement(tab, model, story) {
  const { cover, run } = model.now;
  const { world, rows } = replay(run);
  const scene = await tab.scenes.snapshot();
  const { name, spheres, gravity } = scene;
  const { projection, speed, instruments, status } = tab.state.current;
  const { trails, energyChart } = instruments;
  expect({ name, spheres, gravity }, story).toEqual({
    name: cover.name,
    spheres: world.toScene().spheres.map(close),
    gravity: world.toScene().gravity,
  });
  const start = JSON.parse(
    await (await tab.scenes.read({ type: 'write', format: 'json', reading: AT_START })).file.text(),
  );
  expect(layoutOf(scene), story).toEqual(layoutOf(world.toScene()).map(close));
  expect(layoutOf(start), story).toEqual(layoutOf(built(run)).map(close));
  expect({ projection, speed, trails, energyChart, camera: tab.camera }, story).toEqual(cover.view);
  expect(tab.simulation.measurements.rows(), story).toMatchObject([...rows, rowOf(world)].map(close));
  expect([status.canUndo, status.canRedo], story).toEqual([model.undo.length > 0, model.redo.length > 0]);
}

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  'seed %d: eighty actions in any order leave what the model says',
  async (seed) => {
    const random = new Random(seed);
    const pick = (items) => items[Math.floor(random.next() * items.length)];
    const model = new Model();
    const context = { tab: await Tab.open(), model, random, pick };
    await context.tab.openFile('unused title', JSON.stringify(model.now.run.setup));
    model.now.cover.isFile = true;
    await context.tab.saved();
    context.tab = await context.tab.reload();
    const story = [];
    while (story.length < 80) {
      story.push(pick(MIX));
      await ACTIONS[story.at(-1)](context);
      await expectAgreement(context.tab, model, story.join(' '));
      if (model.now.cover.isMine)
        model.mine.set(context.tab.autosave.opening.place.id, {
          ...model.now,
          cover: { ...model.now.cover },
        });
    }
    const kept = await context.tab.myScenes.list();
    expect(kept.map(({ id }) => id).sort()).toEqual([...model.mine.keys()].sort());
  },
);

test('those runs have moved parts of every sort after play', () => {
  for (const [sort, count] of Object.entries(moved)) expect(count, sort).toBeGreaterThan(0);
});
