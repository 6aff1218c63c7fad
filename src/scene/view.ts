export const PROJECTIONS = ['perspective', 'top'] as const;
export const COLORINGS = ['mode', 'speed', 'mass', 'cluster', 'spin'] as const;
/** How much of a shot's future Aim shows: all of it, up to the first hit, or nothing. */
export const PREVIEWS = ['full', 'first', 'none'] as const;
/** The computer's levels at eight-ball, the weakest first. */
export const LEVELS = ['easy', 'medium', 'hard'] as const;
export const OPPONENTS = [...LEVELS, 'friend'] as const;
/** What the Motion chart can plot: `px` and `py` are the momentum, and `tension` is a link's. */
export const MOTION_QUANTITIES = [
  'x',
  'y',
  'vx',
  'vy',
  'speed',
  'px',
  'py',
  'spin',
  'spinX',
  'spinY',
  'tension',
] as const;
export const PLAYBACK_SPEED = { min: 0.001, max: 1000 } as const;
/** How much longer or shorter than usual arrows and trails can be. */
export const STRETCH = { min: 0.1, max: 20 } as const;

/** The parts of the page that a view can ask for. `panel` is all of its folders. */
export const PARTS = ['caption', 'toolbar', 'tools', 'gallery', 'panel'] as const;
/** The sections of the panel. `scene` and `files` are rows, and the others are folders. */
export const FOLDERS = [
  'scene',
  'files',
  'measurements',
  'selection',
  'walls',
  'temperature',
  'overlays',
  'charts',
  'spheres',
  'table',
  'playback',
  'display',
  'export',
] as const;
export const THEMES = ['dark', 'light', 'none'] as const;
export const INPUTS = ['all', 'throw', 'none'] as const;
export const TOOLS = ['hand', 'aim', 'sphere', 'spray', 'wall', 'zone', 'select', 'erase', 'link'] as const;

export type FolderName = (typeof FOLDERS)[number];
export type ControlName = (typeof PARTS)[number] | FolderName;
export type Theme = (typeof THEMES)[number];
export const USUAL_THEME: Theme = 'dark';
export type Input = (typeof INPUTS)[number];
export type ToolName = (typeof TOOLS)[number];
export type Projection = (typeof PROJECTIONS)[number];
export type Coloring = (typeof COLORINGS)[number];
export type Preview = (typeof PREVIEWS)[number];
export type MotionQuantity = (typeof MOTION_QUANTITIES)[number];
export type Level = (typeof LEVELS)[number];
export type Opponent = (typeof OPPONENTS)[number];

/** The instruments that are either on or off, with their defaults. */
export const SWITCHES = {
  velocityArrows: false,
  momentumArrows: false,
  /** An arrow round each sphere's axis of spin. */
  spinArrows: false,
  /** Links are coloured by how hard they pull or push. */
  tensionColors: false,
  centerOfMass: false,
  trails: false,
  /** Only the heaviest free sphere leaves a trail. */
  trailHeaviest: false,
  labels: false,
  /** Dragged arrows and spheres snap to the cloth's grid. */
  snap: false,
  /** Dragging keeps to the line y = 0, for head-on experiments. */
  lineLock: false,
  /** The `motionQuantity` of a few spheres or links over time. */
  motionChart: false,
  energyChart: false,
  momentumChart: false,
  speedChart: false,
  /** kT against position, with the heated walls' own. */
  temperatureChart: false,
  /** Pressure and collision rate, beside theory. */
  gasChart: false,
  /** The counts of counters and pockets over time. */
  countChart: false,
  /** Pressure against the area behind a piston. */
  pressureChart: false,
  momentumDiagram: false,
  /** Hits between spheres, on rails and on walls, in large figures. */
  collisionCounter: false,
  /** The binomial with p = ½ over the rectangular counters, as bins from left to right. */
  binomial: false,
  /** The game of pool, with the spheres that are labelled as its balls: see `pool-balls.ts`. */
  pool: false,
};

export type Instruments = typeof SWITCHES & {
  colorBy: Coloring;
  preview: Preview;
  motionQuantity: MotionQuantity;
  /** Who the second player is in a game of eight-ball. */
  opponent: Opponent;
  /** `arrowLength` and `trailLength` multiply a length that is chosen to suit the scene. */
  arrowLength: number;
  trailLength: number;
};

export const DEFAULT_INSTRUMENTS: Readonly<Instruments> = {
  ...SWITCHES,
  colorBy: 'mode',
  preview: 'full',
  motionQuantity: 'x',
  opponent: 'easy',
  arrowLength: 1,
  trailLength: 1,
};

/** Where the camera stands, in terms that suit a screen of any size. */
export interface CameraPose {
  /** The point of the cloth that the camera looks at, in metres. */
  x: number;
  y: number;
  /** Degrees anticlockwise round that point, from the side where y is negative. */
  orbit: number;
  /** Degrees from straight above. The top view has none. */
  tilt: number;
  /** At 1 the whole table fits; at 2 things are twice as large. */
  zoom: number;
}

/** A pose that shows roughly the whole table. */
export const USUAL_POSE: Readonly<CameraPose> = { x: 0, y: 0, orbit: 0, tilt: 30, zoom: 1 };

/** What the scales of arrows, trails and colours are worked out from. */
export interface ScaleBasis {
  /** Metres: a typical sphere's arrow and trail, and a trail that has the table to itself. */
  arrow: number;
  trail: number;
  loneTrail: number;
  /** A typical sphere's mass, in kg. */
  mass: number;
  /** A typical sphere's speed, in m/s: when the scales were chosen, and lately. */
  openingSpeed: number;
  speed: number;
}

/** A point of the table, with the metres above the cloth at which it is seen. */
export interface RulerEnd {
  x: number;
  y: number;
  height?: number;
}

/** How a scene asks to be shown. The engine carries it along and never reads it. */
export interface SceneView extends Partial<Instruments> {
  /** `top` is orthographic, so it shows contact truly. */
  projection?: Projection;
  /** Simulated seconds per real second. */
  playbackSpeed?: number;
  /** By default, the camera frames the whole table. */
  camera?: CameraPose;
  /** Opens paused. */
  paused?: boolean;
  /** `none` draws spheres, walls and shadows over whatever the page shows. The default is the reader's own choice. */
  theme?: Theme;
  /** The parts of the page to show. By default, all show. */
  controls?: readonly ControlName[];
  /** What pointer and keys may do on the table. `throw` is the hand, without camera or edits. */
  input?: Input;
  /** The tool that is chosen at the start. */
  tool?: ToolName;
  /** The labels of the only spheres that Aim and the hand may take. In pool, only the cue ball is shot by default. */
  shootable?: readonly string[];
  /** By default, the scales are chosen to suit what is on the table. */
  scales?: ScaleBasis;
  /** Lays the ruler on the table. */
  ruler?: readonly [corner: RulerEnd, first: RulerEnd, second: RulerEnd];
  /** Newer names that a scene of version 1 or 2 used for something else. Their values are kept, and ignored. */
  version1Fields?: string[];
}

/** Any fields of a view, and of its camera. `null` does what leaving the field out of a scene does. */
export interface ViewChanges
  extends Omit<SceneView, 'camera' | 'controls' | 'scales' | 'ruler' | 'shootable'> {
  shootable?: readonly string[] | null;
  scales?: SceneView['scales'] | null;
  ruler?: SceneView['ruler'] | null;
  camera?: Partial<CameraPose> | null;
  controls?: readonly ControlName[] | null;
}

/** The instruments that a view asks for. What an older version kept under a newer name asks for nothing. */
export function instrumentsOf(view: SceneView): Instruments {
  const choices: Partial<Record<string, readonly unknown[]>> = {
    preview: PREVIEWS,
    opponent: OPPONENTS,
    motionQuantity: MOTION_QUANTITIES,
  };
  const names = Object.keys(DEFAULT_INSTRUMENTS) as (keyof Instruments)[];
  return Object.fromEntries(
    names.map((name) => {
      const usual = DEFAULT_INSTRUMENTS[name];
      const fits = choices[name]?.includes(view[name]) ?? typeof view[name] === typeof usual;
      return [name, fits ? view[name] : usual];
    }),
  ) as Instruments;
}

/** The view fields that turn the first set of instruments into the second. */
export function changedInstruments(from: Instruments, to: Instruments): Partial<Instruments> {
  return Object.fromEntries(
    Object.entries(to).filter(([name, value]) => value !== from[name as keyof Instruments]),
  );
}

/** Whether colour shows something that changes with every hit. */
export function colorsMotion({ colorBy }: Instruments): boolean {
  return colorBy === 'speed' || colorBy === 'spin';
}
