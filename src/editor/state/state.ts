import type { Shot } from '../../document/commands/motion.ts';
import type { Draft } from '../../document/drafts/draft.ts';
import type { DocumentInfo } from '../../document/history/document.ts';
import type { LoadStage } from '../../document/opening.ts';
import { NOTHING_SELECTED, type Selection } from '../../document/parts/selection.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import type { Access } from '../../scene/access.ts';
import { LISTED_KINDS, type PartState } from '../../scene/kinds.ts';
import type { LinkState, WallState, ZoneState } from '../../scene/types.ts';
import { ZERO } from '../../scene/vector.ts';
import {
  DEFAULT_INSTRUMENTS,
  type Instruments,
  type Projection,
  type RulerEnd,
  type Theme,
  type ToolName,
  USUAL_THEME,
} from '../../scene/view.ts';
import type { Quality, QualityChoice } from '../../view/gpu/quality.ts';

/** A button in a message. */
export interface Offer {
  label: string;
  press: () => unknown;
}

/** Something for the user to read. */
export interface Message {
  text: string;
  /** Marks news, as against something that went wrong. */
  calm?: boolean;
  /** A lasting message stays until it is dismissed or replaced. */
  lasting?: boolean;
  /** The row of the panel, or of a phone's sheet, that the message stands by. */
  row?: HTMLElement;
  /** An address, shown for copying. */
  link?: string;
  action?: Offer;
  otherActions?: Offer[];
}

/** One of My scenes, as the gallery shows it. */
export interface OwnScene {
  name: string;
  facts: string;
  isOnTable: boolean;
  /** Resolves to undefined if the scene has been deleted meanwhile. */
  read(): Promise<Draft | undefined>;
  open(): Promise<void>;
}

/** The ways to follow a sphere, in the order in which the V key goes through them. */
export const FOLLOWINGS = ['off', 'above', 'behind'] as const;
export type Following = (typeof FOLLOWINGS)[number];

export type RulerEnds = [corner: Required<RulerEnd>, first: Required<RulerEnd>, second: Required<RulerEnd>];

/** What a game lets its player do now. */
export interface Turn {
  /** Why no shot may be played now; null if one may. */
  bar: string | null;
  /** The labels of the only spheres that may be shot, unless the view has a list of its own. */
  shootable: readonly string[] | null;
  /** The labels of the spheres that may be hit first; null for any. */
  targets: readonly string[] | null;
  /** Whether the targets are the player's own, which Aim then marks. */
  hasOwnTargets: boolean;
  /** The m/s that the cue begins with. */
  speed: number;
  /** Whether shots are judged, so that the hand may move nothing. */
  isJudged: boolean;
  /** Stands in for Aim's own hint. */
  hint?: string;
}

export interface ShownShot {
  shot: Shot;
  /** Whether the shot is an opponent's, which Undo takes back along with the user's own. */
  isReply?: boolean;
}

type PartLists = { [K in (typeof LISTED_KINDS)[number]]: readonly PartState<K>[] };

/** Everything that the parts of the interface share, as it is at the start. Features add optional fields, by `declare module`. */
export class EditorState implements PartLists {
  paused = false;
  /** Simulated seconds per real second. */
  speed = 1;
  projection: Projection = 'perspective';
  /** How the camera follows the sphere `followedId`, which is null while this is `off`. */
  following: Following = 'off';
  followedId: number | null = null;
  /** Whether the camera stands behind a cue that stands by; and while one does, its sphere and its angle in degrees. */
  isBehindCue = false;
  cueSight: { id: number; angle: number } | null = null;
  theme: Theme = USUAL_THEME;
  /** Replaced as a whole when any instrument changes. */
  instruments: Instruments = DEFAULT_INSTRUMENTS;
  quality: QualityChoice = 'auto';
  qualityInUse: Quality = 'high';
  /** Frames lately drawn in a second; 0 while the picture stands still. */
  frameRate = 0;
  selection: Selection = NOTHING_SELECTED;
  /** The labels of the spheres that have one, by id. */
  sphereLabels: ReadonlyMap<number, string> = new Map();
  /** The parts on the table, as of their last edit. */
  walls: readonly WallState[] = [];
  zones: readonly ZoneState[] = [];
  links: readonly LinkState[] = [];
  /** The joules that Burst gives; null for as much as suits the selected cluster. */
  burstEnergy: number | null = null;
  /** The sphere of this scene that Aim last shot. */
  shotId: number | null = null;
  /** The document on the table; its id is 0 before the first. Replaced as a whole whenever the run is. */
  scene: DocumentInfo = { id: 0 };
  /** Loads that have been asked for and not yet answered. */
  pendingLoads = 0;
  /** Null unless the worker is in the middle of a load. */
  loadStage: LoadStage | null = null;
  /** Null until the first scene is in. */
  status: Status | null = null;
  message: Message | null = null;
  /** Why work is not being kept. Unlike a message, it stays for as long as it is true. */
  warning: string | null = null;
  /** Why the worker has ended, or never began. */
  workerFailure: string | null = null;
  /** The browser has taken the WebGL context away, and not soon given it back. */
  pictureIsLost = false;
  /** Lists the kept scenes. Null in an embedded table, which has no storage of its own. */
  showMyScenes: (() => Promise<void>) | null = null;
  /** The kept scenes, the newest first. Null in an embedded table. */
  listOwnScenes: (() => Promise<OwnScene[]>) | null = null;
  /** Whether My scenes has had anything to list in this visit. */
  hasOwnScenes = false;
  /** The latest kept scene that is not on the table, if there is any. */
  otherWork: { name: string; open(): Promise<void> } | null = null;
  /** Whether the user has yet moved a sphere or a piston. */
  hasDragged = false;
  /** The view's `ruler`. Null while it is off the table. */
  ruler: RulerEnds | null = null;
  /** The view's `shootable`. Read it by `shootableLabels`. */
  shootable: readonly string[] | null = null;
  /** Null unless the scene is a game. */
  turn: Turn | null = null;
  /** A shot that is not the user's own. Aim shows its line, plays it, and sets this to null. */
  shownShot: ShownShot | null = null;
  /** The switches of a view that make its scene a game. Each game's feature adds its own. */
  games: (keyof Instruments)[] = [];
  /** The controls and the input that the view on screen allows. */
  access: Access = {};
  tool: ToolName = 'hand';
  /** What the chosen tool does, in a line. The hand has none. */
  toolHint: string | undefined = undefined;
  /** Which of its `variants` the chosen tool makes. */
  toolVariant: string | undefined = undefined;
}

export function initialState(): EditorState {
  return { ...new EditorState() };
}

export function isTilted({ status }: EditorState): boolean {
  const { x, y } = status?.settings.gravity ?? ZERO;
  return x !== 0 || y !== 0;
}

/** Whether anything on the table grips or spins. */
export function usesSpin({ status }: EditorState): boolean {
  return status?.usesSpin === true;
}

/** Whether only spheres, walls and their shadows are drawn over the page. */
export function isBareCanvas({ theme, access }: EditorState): boolean {
  return theme === 'none' && access.controls?.length === 0;
}

/** Whether spheres spin, and none goes anywhere. */
export function onlySpins({ status }: EditorState): boolean {
  const { kineticEnergy = 0, spinEnergy = 0 } = status?.measurement ?? {};
  return spinEnergy > 0 && kineticEnergy - spinEnergy < Number.EPSILON * spinEnergy;
}

/** A spin on the spot that nothing slows does not count. */
export function isMoving(state: EditorState): boolean {
  const { status } = state;
  return (
    status?.measurement.kineticEnergy !== 0 && !(onlySpins(state) && !status?.settings.table.spinFriction)
  );
}

export function clothHolds({ status }: EditorState): boolean {
  return (status?.settings.table.slidingFriction ?? 0) > 0;
}

/** The labels of the only spheres that may be shot or thrown; null for any. */
export function shootableLabels({ shootable, turn }: EditorState): readonly string[] | null {
  return shootable ?? turn?.shootable ?? null;
}

export function isShootable(state: EditorState, id: number): boolean {
  const label = state.sphereLabels.get(id);
  return shootableLabels(state)?.some((allowed) => allowed === label) ?? true;
}

/** Whether the hand, or the keys that stand in for it, may move this sphere. Only the view's own list limits that. */
export function mayHandle(state: EditorState, id: number): boolean {
  return !state.turn?.isJudged && (!state.shootable || isShootable(state, id));
}

export function mayThrow(state: EditorState, id: number): boolean {
  return mayHandle(state, id) && isShootable(state, id);
}

/** The ids of the spheres on the table that have a shootable label; null if any sphere may be shot. */
export function shootableIds(state: EditorState): number[] | null {
  return shootableLabels(state) && [...state.sphereLabels.keys()].filter((id) => isShootable(state, id));
}

/** All the parts on the table but the spheres. */
export function listedParts(state: EditorState): { id: number; label?: string }[] {
  return LISTED_KINDS.flatMap<{ id: number }>((kind) => state[kind]);
}

/** Whether the scene opened as a game. */
export function isGame({ scene, games }: EditorState): boolean {
  return games.some((name) => scene.view?.[name] === true);
}
