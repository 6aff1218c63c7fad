import { expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { Random } from '../../src/presets/random.ts';
import { Tab } from './tab.ts';

// The model keeps everything and shares nothing: a run is a scene and a list of events, replayed from its
// start for each question, and undo is a stack of whole copies. Spheres go by their place in the list.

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
  events.slice(0, done).forEach(({ type, index, changes }, at) => {
    const id = world.spheres()[index]?.id;
    if (type === 'step') {
      if (steps++ % 6 === 0 || events[at - 1].type !== 'step') rows.push(rowOf(world));
      world.step(1 / 60);
    } else if (type === 'add') world.add(changes);
    else if (type === 'remove') world.remove(id);
    else if (type === 'tilt') world.configure(changes);
    else world.set(id, changes);
  });
  return { world, rows };
}

/** The set-up with all of the run's building, and none of its throws. */
function built({ setup, events }) {
  const scene = structuredClone(setup);
  for (const { type, index, changes } of events) {
    if (type === 'add') scene.spheres.push(changes);
    if (type === 'remove') scene.spheres.splice(index, 1);
    if (type === 'set') Object.assign(scene.spheres[index], changes);
    if (type === 'tilt') Object.assign(scene, changes);
  }
  return scene;
}

class Model {
  now = newDocument({ name: 'First', spheres: [-4, 0, 4].map((x) => ({ x, y: x / 2, vx: 9, vy: x })) });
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
  if (type === 'set') return setPart('spheres', ids[index], changes);
  if (type === 'remove') return removePart('spheres', ids[index]);
  return type === 'tilt' ? { type: 'configure', changes } : { type, id: ids[index], changes };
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
    await tab.scenes.travel({ type: 'seek', seconds: model.now.run.start.time + step / 60, relative: false });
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

const MIX = [...Object.keys(ACTIONS), 'edit', 'edit', 'play', 'play', 'undo', 'rewind'];

const close = (record) =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [
      key,
      typeof value === 'number' ? expect.closeTo(value, 7) : value,
    ]),
  );

async function expectAgreement(tab, model, story) {
  const { cover, run } = model.now;
  const { world, rows } = replay(run);
  const { name, spheres, gravity } = await tab.scenes.snapshot();
  const { projection, speed, instruments, status } = tab.state.current;
  const { trails, energyChart } = instruments;
  expect({ name, spheres, gravity }, story).toEqual({
    name: cover.name,
    spheres: world.toScene().spheres.map(close),
    gravity: world.toScene().gravity,
  });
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
