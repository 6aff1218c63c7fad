import * as v from 'valibot';
import { applyFields, isRecord } from './check-fields.ts';
import { checkView, upgradeView } from './check-view.ts';
import { CaromError, describeValue } from './error.ts';
import { areaOf, checkCoverage } from './fit.ts';
import { gameSchema } from './game.ts';
import { checkCount, KINDS, type Kind, LISTED_KINDS } from './kinds.ts';
import { LIMITS } from './limits.ts';
import { type LinkTargets, validateLink } from './links.ts';
import { check, durationSchema, partialOf, record, schemaOf } from './schema.ts';
import { DEFAULT_SETTINGS, SETTINGS_FIELDS } from './settings.ts';
import { validateSphere } from './spheres.ts';
import { TOTAL_FIELDS, totalsOf } from './totals.ts';
import { type CompleteScene, SCENE_VERSION, type Scene, type Settings } from './types.ts';
import { type SceneView, USUAL_POSE, type ViewChanges } from './view.ts';
import { validateWall } from './walls.ts';
import { validateZone } from './zones.ts';

const PAIR_RULE = 'must be the places of two spheres in the list, such as [0, 1]';
const tally = schemaOf({ type: 'number', whole: true, isSize: true });
const optionalText = v.optional(v.string('must be text'));

/** A scene with its settings and the items of its lists still unchecked. Their tables of fields check them. */
const sceneSchema = record({
  version: v.optional(v.unknown()),
  name: optionalText,
  description: optionalText,
  time: v.optional(durationSchema),
  totals: v.optional(partialOf(TOTAL_FIELDS)),
  ...v.entriesFromList(Object.keys(SETTINGS_FIELDS), v.optional(v.unknown())),
  view: v.optional(v.custom(isRecord, 'must be an object')),
  game: v.optional(gameSchema),
  meetings: v.optional(v.array(v.strictTuple([tally, tally], PAIR_RULE), 'must be a list')),
  ...v.entriesFromList(KINDS, v.optional(v.custom(Array.isArray, 'must be a list'))),
}) as v.GenericSchema<unknown, Scene>;

type PartValue<K extends Kind> = NonNullable<CompleteScene[K]>[number];

/** What a part of a scene is checked against. */
interface Context extends LinkTargets {
  version?: number;
}

const VALIDATORS: { [K in Kind]: (input: unknown, context: Context, owner: string) => PartValue<K> } = {
  spheres: (input, { table, version }, owner) => validateSphere(input, table, owner, version),
  walls: (input, { table }, owner) => validateWall(input, table, owner),
  zones: (input, { table, version }, owner) => validateZone(input, table, owner, version),
  links: validateLink,
};

/** The version that a scene says it is, if it says. */
function checkVersion(input: unknown): number | undefined {
  const version = (input as { version?: unknown } | null)?.version ?? undefined;
  if (version === undefined || version === 1 || version === 2 || version === SCENE_VERSION) return version;
  throw new CaromError(
    typeof version === 'number' && version > SCENE_VERSION
      ? `version ${version} is newer than this Carom, which reads scenes up to version ${SCENE_VERSION}`
      : `version must be 1, 2 or ${SCENE_VERSION}, got ${describeValue(version)}`,
  );
}

function copyPlainData(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) {
    if (!['function', 'symbol', 'bigint'].includes(typeof value)) return value;
    throw new CaromError(`view must hold only JSON values, got ${describeValue(value)}`);
  }
  if (depth > LIMITS.nesting) throw new CaromError(`view must nest at most ${LIMITS.nesting} levels deep`);
  if (Array.isArray(value)) return value.map((item) => copyPlainData(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, copyPlainData(item, depth + 1)]),
  );
}

/** Checks a scene, and returns a copy of it with every default filled in. */
export function validateScene(input: unknown): CompleteScene {
  // The version comes first: a newer scene may well have fields that this one does not know.
  const version = checkVersion(input);
  const given = check(sceneSchema, input, '');
  const { name, description, time = 0, totals, view, game, meetings } = given;
  const settings = applyFields<Settings>(SETTINGS_FIELDS, structuredClone(DEFAULT_SETTINGS), given, '', {
    ignored: Object.keys(given),
  });
  for (const kind of KINDS) checkCount(kind, given[kind]?.length ?? 0);
  const count = given.spheres?.length ?? 0;
  const context: Context = {
    table: settings.table,
    version,
    centreOf: (place) => spheres[place],
    rule: `the place of a sphere in spheres, ${count > 0 ? `from 0 to ${count - 1}` : 'which is empty'}`,
  };
  const validateList = <K extends Kind>(kind: K): PartValue<K>[] =>
    Array.from<unknown, PartValue<K>>(given[kind] ?? [], (part, index) =>
      VALIDATORS[kind](part, context, `${kind}[${index}]`),
    );
  const spheres = validateList('spheres');
  checkCoverage(areaOf(spheres), settings.table);
  const lists = LISTED_KINDS.filter((kind) => given[kind]?.length).map((kind) => [kind, validateList(kind)]);
  return {
    version: SCENE_VERSION,
    ...(name !== undefined && { name }),
    ...(description !== undefined && { description }),
    time,
    totals: totalsOf(totals),
    ...settings,
    ...(view !== undefined && { view: upgradeView(copyPlainData(view, 1) as SceneView, version) }),
    ...(game !== undefined && { game }),
    ...(meetings !== undefined && { meetings }),
    ...Object.fromEntries(lists),
    spheres,
  };
}

/** Checks fields of a view as those of a scene are checked, and returns a copy of them. */
export function validateView(input: unknown): SceneView {
  const { view = {} } = validateScene({ version: SCENE_VERSION, view: input });
  checkView(view);
  return view;
}

const CLEARABLE = ['camera', 'controls', 'scales', 'ruler', 'shootable'] as const;

/** Checks changes to a view, in which `null` may clear a field. Fields that are undefined are left out. */
export function validateViewChanges(input: unknown): ViewChanges {
  const { view = {} } = validateScene({ version: SCENE_VERSION, view: input ?? null });
  const camera = view.camera?.constructor === Object ? { ...USUAL_POSE, ...view.camera } : view.camera;
  const cleared = CLEARABLE.filter((name) => view[name] === null).map((name) => [name, undefined]);
  checkView({ ...view, camera, ...Object.fromEntries(cleared) });
  return Object.fromEntries(Object.entries(view).filter(([, value]) => value !== undefined));
}
