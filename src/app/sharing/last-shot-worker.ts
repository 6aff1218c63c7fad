import type { Shot } from '../../document/commands/motion.ts';
import { captionOf } from '../../document/history/caption.ts';
import type { Document } from '../../document/history/document.ts';
import type { Entry } from '../../document/history/entry.ts';
import { encodeLink, type LinkTarget } from '../../formats/link.ts';
import { STEPS_PER_SECOND } from '../../runtime/worker/clock.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import { CaromError } from '../../scene/error.ts';
import { PLAYBACK_SPEED, type SceneView } from '../../scene/view.ts';

declare module '../../runtime/protocol/messages.ts' {
  interface Calls {
    /** Whether the run can be rewound to just before a shot. */
    hasShot: object;
    /** The fragment of a link that opens with this view just before the last shot, and plays it. */
    shotLink: { view: SceneView };
  }
  interface Answers {
    hasShot: boolean;
    shotLink: string;
  }
}

/** The last shot's place in a run's past; -1 if there is none. The oldest entry has no world before it. */
function lastShotIn(past: Entry[]): number {
  return past.findLastIndex(({ action }, index) => index > 0 && action.type === 'shoot');
}

/**
 * The playback speed whose steps are as long as the first of these, since their length changes the last digits of
 * what a shot does. All speeds from 1 up take the same steps.
 */
function speedFor(entries: (Entry | undefined)[], onScreen: number): number {
  const step = entries.find((entry) => entry?.action.type === 'step')?.action;
  if (step?.type !== 'step') return onScreen;
  const speed = step.seconds * STEPS_PER_SECOND;
  return speed < 1 ? Math.max(speed, PLAYBACK_SPEED.min) : Math.max(onScreen, 1);
}

function lastShotOf({ info, run }: Document, view: SceneView): LinkTarget {
  const { past } = run;
  const index = lastShotIn(past);
  if (index < 0) throw new CaromError('The timeline no longer holds a shot.');
  const { id, velocity, tip } = past[index].action as Shot;
  const before = past[index - 1];
  const world = run.worldAfter(before);
  const playbackSpeed = speedFor([...past.slice(index), run.upcoming], view.playbackSpeed ?? 1);
  const metadata = {
    name: info.name,
    description: captionOf(info, before.setup.recipe),
    view: { ...view, playbackSpeed },
  };
  return { scene: { ...world.toScene(), ...metadata }, shot: { id: world.ids().indexOf(id), velocity, tip } };
}

/** Writes the link to the last shot. */
export const lastShotWorker: WorkerFeature = ({ bench }) => ({
  calls: {
    hasShot: () => lastShotIn(bench.document.run.past) >= 0,
    shotLink: ({ view }) => encodeLink(lastShotOf(bench.document, view)),
  },
});
