import type { Collision, FloatArray, IdArray, Pocketing, ZoneCrossing } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { ShotEvent } from '../../runtime/protocol/events.ts';
import type { Kind } from '../../scene/kinds.ts';
import type { Scene, Vector } from '../../scene/types.ts';
import type { SceneView, ViewChanges } from '../../scene/view.ts';

export interface MountOptions {
  /** Without one, the viewer opens on the "Three modes" preset. */
  scene?: Scene;
  /** Whether to show the control panel. True by default. */
  panel?: boolean;
  /** Fields that override the view of every scene that the viewer opens. */
  view?: SceneView;
}

/** The cost of the last frame, with all its passes counted. */
export interface ViewerStats {
  drawCalls: number;
  triangles: number;
  frameMs: number;
  stepMs: number;
}

type Promised<Member> = Member extends (...args: infer Args) => infer Result
  ? (...args: Args) => Promise<Result>
  : Promise<Member>;

type Unpromised =
  'ids' | 'positions' | 'velocities' | 'radii' | 'onCollision' | 'onPocket' | 'onZone' | 'clone';

/** `World`'s members that edit and read, each of which gives a promise. They apply in the order of the calls. */
export type ViewerWorld = { readonly [Name in Exclude<keyof World, Unpromised>]: Promised<World[Name]> } & {
  /** Like the three below, it fills `out` if given, and resolves to it. */
  ids<Out extends IdArray = Int32Array>(out?: Out): Promise<Out>;
  positions<Out extends FloatArray = Float64Array>(out?: Out): Promise<Out>;
  velocities<Out extends FloatArray = Float64Array>(out?: Out): Promise<Out>;
  radii<Out extends FloatArray = Float64Array>(out?: Out): Promise<Out>;
};

/** What the listeners of each name are given. Times are in simulated seconds. */
export interface ViewerEvents {
  collision: Collision;
  pocket: Pocketing;
  zone: ZoneCrossing;
  shot: ShotEvent;
  /** The ids of all that is now selected. `id` is that of a sphere that is selected alone, or else null. */
  select: { id: number | null } & Record<Kind, readonly number[]>;
  /** A new picture has been drawn. */
  frame: { time: number; count: number };
  /** Something has moved, and now everything has stopped. */
  rest: { time: number };
}

/** What a viewer and `<carom-table>` both offer. */
export interface LiveTable {
  readonly world: ViewerWorld;
  /** Returns a function that unsubscribes. */
  on<Name extends keyof ViewerEvents>(name: Name, listener: (event: ViewerEvents[Name]) => void): () => void;
  /** The point of the cloth under a point of the page, in metres; null off the cloth. */
  tablePoint(clientX: number, clientY: number): Vector | null;
  /** The id of the sphere that is drawn there, or null. */
  pick(clientX: number, clientY: number): number | null;
  /** Changes these fields of the scene's view. A bad one throws, and nothing changes. */
  setView(changes: ViewChanges): void;
}

export interface Viewer extends LiveTable {
  /** Replaces the scene, and resolves once it is drawn. A bad scene rejects, and the running one stays. */
  load(scene: Scene): Promise<void>;
  /** The present state. */
  snapshot(): Promise<Scene>;
  play(): void;
  pause(): void;
  /** A sphere's centre as last drawn, in client pixels. */
  screenPosition(id: number): Vector;
  stats(): ViewerStats;
  /** Frees the worker, GPU memory and listeners, and takes the viewer off the page. */
  dispose(): void;
}

/** `<carom-table>`. It fires `load` once its `src` is drawn, and `error` if that cannot be opened. */
export interface CaromTableElement extends HTMLElement, LiveTable {
  /** The address of a scene file, in any format. */
  src: string;
  /** Null while the element is not in a page. */
  readonly viewer: Viewer | null;
}
