import * as v from 'valibot';
import { LIMITS } from './limits.ts';
import { between, check, finiteSchema, oneOf, record, yesOrNo } from './schema.ts';
import {
  COLORINGS,
  FOLDERS,
  INPUTS,
  MOTION_QUANTITIES,
  OPPONENTS,
  PARTS,
  PLAYBACK_SPEED,
  PREVIEWS,
  PROJECTIONS,
  type SceneView,
  STRETCH,
  SWITCHES,
  THEMES,
  TOOLS,
} from './view.ts';

const poseSchema = v.strictObject({
  x: finiteSchema,
  y: finiteSchema,
  orbit: between(-360, 360),
  tilt: between(0, 90),
  zoom: between(1e-15, 1e15),
});

/** Version 1 let any value stand under these names. */
const SINCE_VERSION_2 = {
  controls: v.array(oneOf([...PARTS, ...FOLDERS]), 'must be a list of names'),
  input: oneOf(INPUTS),
  tool: oneOf(TOOLS),
  theme: oneOf(THEMES),
  paused: yesOrNo,
  countChart: yesOrNo,
  pressureChart: yesOrNo,
  binomial: yesOrNo,
  pool: yesOrNo,
};

/** A scale's range is far wider than any scene needs, yet no product of three scales overflows. */
const scaleSchema = between(1e-100, 1e100);
const RULER_RULE = 'must be a list of three points';

/** Versions 1 and 2 let any value stand under these names. */
const SINCE_VERSION_3 = {
  spinArrows: yesOrNo,
  tensionColors: yesOrNo,
  temperatureChart: yesOrNo,
  motionChart: yesOrNo,
  motionQuantity: oneOf(MOTION_QUANTITIES),
  preview: oneOf(PREVIEWS),
  opponent: oneOf(OPPONENTS),
  shootable: v.array(v.string('must be a label'), 'must be a list of labels'),
  scales: record(
    v.entriesFromList(['arrow', 'trail', 'loneTrail', 'mass', 'openingSpeed', 'speed'], scaleSchema),
  ),
  ruler: v.pipe(
    v.array(
      record({ x: finiteSchema, y: finiteSchema, height: v.optional(between(0, LIMITS.radius.max)) }),
      RULER_RULE,
    ),
    v.length(3, RULER_RULE),
  ),
};
const NEWER = { ...SINCE_VERSION_2, ...SINCE_VERSION_3 };
const OLDER_SWITCHES = Object.keys(SWITCHES).filter((name) => !(name in NEWER));

const viewSchema = v.looseObject({
  projection: v.optional(oneOf(PROJECTIONS)),
  playbackSpeed: v.optional(between(PLAYBACK_SPEED.min, PLAYBACK_SPEED.max)),
  camera: v.optional(
    v.lazy((pose) => (pose && typeof pose === 'object' ? poseSchema : v.never('must be an object'))),
  ),
  colorBy: v.optional(oneOf(COLORINGS)),
  arrowLength: v.optional(between(STRETCH.min, STRETCH.max)),
  trailLength: v.optional(between(STRETCH.min, STRETCH.max)),
  ...Object.fromEntries(OLDER_SWITCHES.map((name) => [name, v.optional(yesOrNo)])),
});

export const VIEW_FIELDS: readonly string[] = Object.keys({ ...viewSchema.entries, ...NEWER });

function excusedIn({ version1Fields }: SceneView): string[] {
  return Array.isArray(version1Fields) ? version1Fields : [];
}

/** The newer fields of a view whose values are invalid, unless `version1Fields` lists them as an older scene's. */
function misfits(view: SceneView): (keyof typeof NEWER)[] {
  const excused = excusedIn(view);
  return (Object.keys(NEWER) as (keyof typeof NEWER)[]).filter(
    (name) => view[name] !== undefined && !excused.includes(name) && !v.is(NEWER[name], view[name]),
  );
}

/** Brings a view from an older version up to date: values that are now invalid are listed in `version1Fields`. */
export function upgradeView(view: SceneView, version = 1): SceneView {
  const names = misfits(view).filter((name) => version < (name in SINCE_VERSION_3 ? 3 : 2));
  return names.length > 0 ? { ...view, version1Fields: [...excusedIn(view), ...names] } : view;
}

/** The view without what an older version kept under a newer name. */
export function withoutMisfits(view: SceneView): SceneView {
  const ignored: string[] = misfits({ ...view, version1Fields: [] });
  return Object.fromEntries(Object.entries(view).filter(([name]) => !ignored.includes(name)));
}

/** Throws if a field that the viewer reads is wrong. Other fields pass, and are left alone. */
export function checkView(view: SceneView): void {
  check(viewSchema, view, 'view');
  for (const name of misfits(view)) check<unknown>(NEWER[name], view[name], `view.${name}`);
}
