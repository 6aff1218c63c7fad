// Every threshold of the engine. Gaps and overlaps are shares of the smaller radius of a pair, and other
// lengths are shares of `Store.fineRadius`, so that a scene behaves alike at any scale.

// Rounding

/** An approach under this share of the pair's own speeds is rounding error, not a hit. */
export const SPEED_ROUNDING = 1e-13;
/** The share of the clock's reading by which a time of impact may be off: a few dozen of its last digits. */
export const CLOCK_ROUNDING = 1e-14;
/** Hits are tied if the later one's gap is under this share of its coordinates: a thousand last digits. */
export const TIE_GAP = 2e-13;
/** Seconds. However slow they are, hits further apart than this are not tied. */
export const LONGEST_TIE = 1e-9;
/** The search's margin for ties and for rounding in double precision, as a share of the table's size. */
export const PLACE_ROUNDING = 8 * TIE_GAP;
/** The same in single precision, as a share of the coordinates: 32 last digits. */
export const LANE_ROUNDING = 2e-6;
/** The solver is done with a tie when it corrects less than this share of the fastest speed. */
export const SOLVER_ROUNDING = 4e-15;
/** Centres closer than this share of a radius have no direction between them. */
export const SAME_SPOT = 1e-12;
/** A member whose velocity is within this share of its cluster's keeps its own digits. */
export const SAME_VELOCITY = 1e-11;

// Touch and overlap

/** Spheres touch, and can be stuck together, within this gap. */
export const TOUCHING = 0.02;
/** Members of a cluster that overlap by more than this are moved apart. */
export const TANGLED = 2 * TOUCHING;
/** Overlap that is left alone, so that contacts stay closed. */
export const SLOP = 0.001;
/**
 * The same under load. Working at less keeps shifting a pile that is only just stable, and sets off slides.
 */
export const LOADED_SLOP = 8 * SLOP;
/** Overlap that a hit reports to the contact solver. */
export const NOTICEABLE_OVERLAP = 3 * SLOP;
/** Up to this, overlap under tilt is only undone with energy that the table has just lost. */
export const SLIGHT = 0.015;
/** Overlap past this keeps a heap awake, and may be one that does not fit. */
export const STRAINED = 0.02;
/** A pair is a contact within this gap. It has to exceed what a lasting contact can close in a sub-step. */
export const CONTACT_REACH = 0.1;
/**
 * A loaded contact counts as closed across this gap, or a pile would fall through each one that parting
 * opens.
 */
export const SKIN = 5 * SLOP;
/** The farthest that undoing overlap moves a sphere in one sub-step, as a share of its own radius. */
export const LONGEST_SHOVE = 0.5;
/**
 * The same while no overlap is deep. Two spheres that are not yet a contact can then hardly be shoved
 * together.
 */
export const SAFE_SHOVE = 0.4 * CONTACT_REACH;
/** Deep overlaps with its like that one sphere is parted from at a time. Only a heap on one spot has more. */
export const MOST_DEEP_CONTACTS = 20;
/** More centres than this in a square of a diameter or two are a heap, and are laid out afresh. */
export const HEAP_SIZE = 48;
/** Fewer spheres than this, placed between two steps, cannot have made a heap that matters. */
export const MANY_PLACED = 100;

// Sub-steps

/** Seconds. With no forces at work, a sub-step is this long. */
export const PLAIN_SUB_STEP = 1 / 60;
export const SUB_STEP_WITH_HAND = PLAIN_SUB_STEP / 4;
/** However strong the forces are, so that a step always ends. */
export const SHORTEST_SUB_STEP = PLAIN_SUB_STEP / 1024;
/**
 * a·h² stays under this, and a chord within an eighth of it: two sub-steps a frame at the default size and
 * 9.81.
 */
export const FALL_PER_SUB_STEP = 0.0015;
/** Spheres are specks if the rest are so many times larger or heavier, and they are under this share of all. */
export const SPECKS = { smaller: 4, lighter: 1000, share: 1 / 32 } as const;
/** `stepToCollision` ends between kicks, so it takes this many times shorter sub-steps. */
export const STOPPING_REFINEMENT = 8;
/** The clock is wound back after this many sub-steps' time, before it loses its last digits. */
export const REWIND_AFTER = 1 << 16;

// Lasting contacts

/** A bounce lower than this is rest. */
export const LOWEST_BOUNCE = 0.005;
/** An elastic bounce slower than this many sub-steps of gravity cannot be told from rest. */
export const UNRESOLVED_BOUNCE = 1.5;
/** The same inside a heap with nothing inelastic, where such hits are so many that a higher limit would drain it. */
export const ELASTIC_IN_HEAP = 0.5;
/** How far a collapsed pair may creep together in one sub-step, unseen by the events. */
export const CREEP = 0.005;
/** The most for a pair that is settling, which only a very strong tilt reaches. */
export const SETTLING_CREEP = 4 * CREEP;
/** Slow inelastic hits between spheres that have each had this many events in a sub-step are a collapse. */
export const COLLAPSE_EVENTS = 16;

export const SLEEP = {
  /** An island sleeps once this many reviews in a row have found all its spheres slow. */
  reviews: 3,
  subStepsPerReview: 20,
  /**
   * Shares of the speed of settling. In a deep pile the solver leaves some motion, and a few spheres rattle.
   */
  meanSpeed: 0.02,
  speed: 0.2,
  /** The latter for one sphere, which the solver stops exactly. It grows as the cube of an island's count. */
  speedOfOne: 1e-9,
} as const;

// The solver

export const SOLVER = {
  /** Sweeps overshoot by this factor, which carries corrections farther. */
  overRelaxation: 1.7,
  fewestSweeps: 6,
  mostSweeps: 24,
  /** Multiplications for Newton's method, on an island that the sweeps have left acceptable, and on one that they have not. */
  usualBudget: 3_000_000,
  greatBudget: 30_000_000,
  /** With more rows, even the great budget would be spent before it had found which contacts hold. */
  manyRows: 700,
  /** An island with no more rows is always solved exactly. */
  fewRows: 32,
  /** A larger one is not while the sweeps leave less than this share of its top speed. */
  unnoticed: 0.01,
  /** Multiplications that take as long as a sweep's visit to a row. */
  costOfVisit: 10,
} as const;

export const NEWTON = {
  /** A spring's impulse for each m/s, in masses of the island. Each round gains about this factor. */
  stiffness: 100,
  /** The same in masses of its lightest body, at most, or rounding would swamp that. */
  stiffest: 1e13,
  rounds: 24,
  /** The springs start at the lightest mass, and each round makes them so many times stiffer. */
  stiffening: 30,
  /** Friction's bounds are settled once they are off by less than this share of the largest impulse. */
  frictionLag: 1e-3,
  /** It is not begun unless the budget covers so many factorings. */
  fewestFactorings: 8,
  /** Multiplications for each row in each step. */
  costOfRow: 100,
  triesOnLine: 60,
  /** A share of a step. One that gets no farther has only rounding left to mend. */
  shortestStep: 1e-16,
} as const;

/** For velocities. `acceptable` is a share of the speed of creeping, and `exact` of that of settling. */
export const CONTACT_TOLERANCE = { acceptable: 0.05, exact: 1e-10 } as const;
/**
 * For undoing overlap. `acceptable` and `exact` are lengths. After `rigidTries` sub-steps the rows get `softness`, a
 * share of the heaviest body's give.
 */
export const PARTING = { acceptable: SLOP, exact: 0.01 * SLOP, softness: 1e-3, rigidTries: 6 } as const;

/** For islands with links. */
export const DIRECT = {
  /** As in NEWTON. A round gains about the first factor, and rounding costs about the second. */
  stiffness: 1e7,
  stiffest: 1e12,
  /** Rounds of solving and of mending the guess, after which the sweeps take over. */
  rounds: 16,
  /** With more rows it takes fewer rounds, and leaves this share of the worst excess. */
  manyRows: 256,
  roundsIfLarge: 8,
  leftIfLarge: 1e-5,
  /** Up to this stiffness, in least masses, one round is known to do that. */
  safeSpread: 5e10,
  /** Steps in finding a matrix's pattern: a net of about 25,000 rods. A larger one is left to the sweeps. */
  mostWork: 50_000_000,
  patternsKept: 8,
} as const;

// Links

export const LINK = {
  /** Radians in a sub-step: that a rod turns, that a spring swings, and that a link trembles under its tension. */
  turn: 0.03,
  swing: 0.06,
  tremble: 0.5,
  /** A spring that would swing by more, alone or with the others on its spheres, is too stiff to follow. */
  stiffest: 0.4,
  stiffestInCrowd: 1,
  /** Links shorten the sub-step only while a frame's sub-steps, times the spheres and links, stay under `load`. */
  load: 6000,
  loadOfRigid: 2,
  mostSubSteps: 128,
  /** Seconds for which a short sub-step is kept. */
  memory: 8,
  /** A share of the usual sub-step. A shorter kick only adds to the tension that was read before. */
  shortestReading: 1 / 64,
  /** The sine of the angle by which a chord may turn a link. */
  widestTurn: 0.7,
  /** Times that the chords are aimed again, until they miss by less than `exact`, a share of the length. */
  aims: 6,
  aimsIfLarge: 0,
  exact: 1e-10,
  /** How fast an aim mends a link's length, for each m/s with which it turns the link's end. */
  mending: 2,
  /** The share of its energy of motion that aiming may add to an island. */
  wildGain: 0.05,
  /** The same of the energy that a contact's impulse would give its bodies if nothing held them. */
  wildLoad: 1e6,
  /** The share of its length by which a link may be off, and within which a string is taut. */
  slop: 3e-4,
  /** The least give of a link's row when bodies are moved, as a share of its bodies' own. */
  leastGive: 1e-6,
  /** Rounds of moving them in a sub-step, once they are nearly there. */
  shoves: 4,
  /** The share of their misfit, or of a radius, by which links have to come nearer in PATIENCE sub-steps. */
  progress: 0.01,
  /** A share of the speed of settling. The error of a swing makes slower hits, which are no collisions. */
  faint: 2e-3,
  /** How many times heavier links may make a pair that only comes to rest. */
  leverage: 100,
  /** Links that a hit is solved with, at most. */
  mostInHit: 128,
  /** Seconds. A motor that would turn its body round in less stalls on what stands still, and does not bounce. */
  stallingTime: 1,
  /** So it does on a sphere that it hits so many times more, each within so many sub-steps. */
  chatter: { repeats: 2, subSteps: 3 },
} as const;

// Beds

export const BED = {
  /** Grains on the table that it takes to make a bed, and the share of that number in one island. */
  fewest: 48,
  shareInIsland: 1 / 4,
  /** A grain lies on something, or has had so many events in a sub-step. */
  busyEvents: 2,
  /** How much of a grain a smooth, elastic sphere counts as. */
  weightOfElastic: 0.05,
  /** The most by which unlike masses may multiply the small steps. A small heap goes to the solver sooner. */
  mostStepsForMasses: 300,
  /** Grains can stop a falling sphere of so many times their mass with no more steps. */
  borne: 20,
  /** A bed's sub-step is at most, and at least, so many of those that the forces call for. */
  subStepFactor: 3,
  shortestSubStep: 1 / 64,
  /** How far the fastest member may travel in one. */
  travel: 3,
  /** Shares of that travel: the gap within which a pair is listed, and how much farther it is in one island. */
  blow: 0.6,
  reach: 0.7,
  /** The least such gap. */
  leastSkin: 0.8,
  /** In weights of the bed. A greater force is what a blow left behind, and to start from it would repeat the blow. */
  mostWarmStart: 4,
  /** How far the springs may lift the bed in a sub-step, before that is taken out of its motion. */
  lift: SLOP,
  /** The overlap that is left to the springs. */
  slop: 0.03,
  /** Rounds of undoing deeper overlap in a sub-step, and the give of their rows, as in PARTING. */
  shoves: 3,
  softness: 0.25,
} as const;

/** A bed's small steps. */
export const SMALL_STEP = {
  /** a·h² and the fastest member's travel stay under these. */
  fall: 1e-4,
  travel: 0.14,
  /** A share of the usual one. */
  shortest: 1 / 256,
  /** In speeds of settling. A slower hit does not bounce. */
  slowestBounce: 2,
  /** A contact's spring: radians in a step, its damping ratio, and the most that it pushes apart in a step. */
  springFrequency: Math.PI / 2,
  springDamping: 10,
  fastestPush: 0.01,
  /** The springs stiffen with the rate of steps, up to so many times the rate that the weight calls for. */
  mostStiffening: 4,
} as const;

/** The factor on a bed's number of small steps. */
export const EFFORT = {
  /** It rises while more contacts than this share of the spheres are deeper than `overlap`. */
  few: 0.002,
  overlap: 0.025,
  /** The overlap that no contact should pass in a bed whose top speed is under so many speeds of settling. */
  calmOverlap: 0.009,
  calmSpeed: 10,
  /** Shares by which it changes in a sub-step. A calm bed is slow to show what a change has done. */
  rise: 0.08,
  calmRise: 0.015,
  fall: 0.002,
  /** Its limit, for each root of the bed's depth in radii. */
  mostPerRootDepth: 0.25,
  /** A bed with fewer members can afford more, up to a limit, and its springs then store less energy. */
  smallBed: 400,
  mostForSmall: 2,
} as const;

// Clusters

/** How far a member's straight path may stray from its true one. */
export const POSE_TOLERANCE = 2 * SLOP;
/** Radians between poses, at most. */
export const LARGEST_TURN = 0.1;
/** Up to this many members, posing them all at every hit is cheap. */
export const SMALL_CLUSTER = 8;
/** With more, one that loses members is looked at for cracks once a sub-step, and not at each exit. */
export const LARGE_CLUSTER = 64;
export const UNTANGLING_ROUNDS = 60;
/** Overlap with a cluster that stays past this for PATIENCE sub-steps is caught in it, and breaks it. */
export const CAUGHT = 0.04;
export const PATIENCE = 30;
/** Sub-steps that the pieces then get to move clear, before more break off. */
export const BREAK_INTERVAL = 4;

// The hand

export const HAND = {
  /** 1/s². Its acceleration crosses the table in about half a second, within what suits the sphere's size. */
  pullPerHalfTable: 20,
  leastPullPerRadius: 800,
  mostPullPerRadius: 8000,
  /** Seconds in which the last stretch to the hand shrinks by a factor of e. */
  responseTime: 0.02,
  /** The top speed of a pull, in seconds of its acceleration. */
  topSpeedTime: 0.15,
  /** It brakes this many times harder than it pulls, which damps a sphere that bounces back against it. */
  braking: 3,
} as const;

/** Seconds of its force that a hand can take in blows without giving way. */
export const BRACING_TIME = 1;

export const PISTON_HAND = {
  /** 1/s². Its force, beyond what carries the piston, is the piston's mass times this and half the table. */
  pullPerHalfTable: 2,
  /** As for a sphere. It is gentler, since a fast piston would send a shock through a gas. */
  responseTime: 0.05,
  topSpeedTime: 0.25,
  /** Seconds over which it spreads a move that follows a rest, at most. */
  longestMove: 0.8,
} as const;

// Walls and zones. Depths are shares of the sphere's radius.

export const GRAZE = {
  /** How deep a sphere that slides round a hollow sinks before it hits. */
  depth: 0.01 * SLOP,
  /** The sine of that hit's angle at most, and by what factor a hit may pass it and count as one. */
  steepest: 0.1,
  leeway: 1.05,
  /** Sub-steps of gravity. At a lower speed, a kick turns a path too far for it to be flattened. */
  fast: 8,
} as const;
/** Radians round a hollow in one sub-step, up to which the contact solver follows it. Past that, events do. */
export const LARGEST_SWERVE = 0.008;
/** Two parts of a joint are equally near within this share of the distance from a sphere's centre. */
export const JOINT_ROUNDING = 1e-9;
/** An approach that would end deeper than this in a wall is an event, however slow it is. */
export const DEEPEST_LASTING = 0.25;
/** Undoing overlap moves nothing deeper than this into a wall, so no centre is ever shoved across one. */
export const DEEPEST_SHOVE = 0.4;
/** Only an edit puts a sphere deeper than this. It then belongs to neither side, and may leave by either. */
export const ACROSS_WALL = 0.5;

/** Looking for free room. Lengths are shares of the radius that needs it. */
export const ROOM = {
  /** Overlap that counts as none. */
  rounding: 1e-9,
  /** The step over which the slope of the distance to a wall is taken. */
  probe: 1e-6,
  /** Times that it is pushed out of something, before rings of places around it are tried. */
  pushes: 24,
  /** Far out, those places are this share of the ring's radius apart. */
  coarsest: 1 / 32,
} as const;

export const RAY = {
  /** A share of the coordinates: a few hundred last digits. A point that is so near a surface is on it. */
  rounding: 1e-13,
  /** The sine of the angle under which a ray runs along a surface, and does not meet it. */
  flattest: 1e-9,
  /** A ray that starts within so many roundings of a wall with no thickness skips the square of that many. */
  lead: 1000,
} as const;

export const SOURCE = {
  /** Places that it tries for one sphere, and how many of the first have the whole sphere inside it. */
  tries: 400,
  triesInside: 40,
  /** A turn counts as come this share of the time between turns early, so that rounding cannot put it off. */
  turnRounding: 1e-9,
  /** Up to so many turns a second in all, and with no forces at work, a sub-step ends at each. */
  mostExactTurns: 240,
} as const;

export const BATH = {
  /** A gas within this share of the thermostat's energy is left alone, and so stays exact. */
  tolerance: 1e-12,
  /**
   * For each joule that flows, the bath takes this many more by drag and returns them as kicks. With fewer, loose
   * spheres above a heap stay hotter than it; with more, falling is sluggish.
   */
  exchange: 0.5,
} as const;

// The bound on work

/** Events that each sphere may take in one sub-step. */
export const OWN_SHARE = 2048;
/** Counting pi by collisions, at a mass ratio of 10¹², takes three million events in one step. */
export const FULL_RESERVE = 4_000_000;
export const RESERVE_PER_SECOND = 1_200_000;
/** A sphere is getting nowhere if it has moved less than this share of its radius before each of so many events. */
export const STANDSTILL = { distance: 1e-9, events: 64 } as const;
/** The room that a heap's elastic spheres get, by sinking into each other, once they are past their share. */
export const RATTLE = 4 * SLOP;
/** What else a sub-step does, in the time of a hit. It counts toward a caller's limit on work. */
export const WORK = { perSphere: 0.1, perRowVisit: 0.02, perBedRow: 0.01 } as const;

// The search. These change how long a step takes, and never a result.

/** So few spheres are all compared with each other. */
export const HANDFUL = 16;
export const MOST_GRIDS = 6;
/** A grid is for radii up to this many times those of its smallest eighth. */
export const LARGEST_IN_GRID = 2.2;
/** And for speeds along an axis up to this many times the mean: in a gas, all but one in 100,000. */
export const FAST_SPEED = 4.6;
/** Radii that a sphere may travel in a window and stay in its cell, however slow the rest are. */
export const LEAST_ALLOWANCE = 0.3;
/** Radii of travel at which a window ends in a crowd. Longer ones would need wider cells. */
export const TRAVEL_IN_A_CROWD = 0.8;
/**
 * With no forces at work, a window lasts up to so many sub-steps, while travel stays under this share of the
 * spacing.
 */
export const LONG_WINDOW = { subSteps: 8, travel: 0.45 } as const;
/** The side of a cell in a thin gas, as a share of the spacing of its spheres. */
export const CELL_SPACING = 0.9;
/** Spheres in a sphere's cell, itself included, past which smaller cells are tried. */
export const CROWDED = 4;
/** Cells that a very fast sphere first looks ahead. */
export const SHORTEST_LOOK = 2;
/** The same where there are walls and few spheres, in cells of the walls' grid. */
export const SHORTEST_LOOK_AT_WALLS = 8;
/** The grid of walls or zones. Its margin is in typical radii, and its cells grow until its entries fit. */
export const PLACE_GRID = {
  marginPerRadius: 1.5,
  fewestCells: 4096,
  cellsPerOutline: 16,
  mostEntries: 4_000_000,
} as const;
/** A slanted piston looks for spheres in pieces, each about so many cells across. */
export const PISTON_PIECES = { cells: 4, most: 64, leastSlant: 1 / 64 } as const;
/** A window ends early once hits have queued this many new events, to keep the queue small. */
export const MOST_EVENTS_QUEUED = 1 << 16;

/**
 * When the store is put in order of place. The contact solver sweeps in that order, so this shows in piles.
 */
export const SORT = { fewestSpheres: 2000, subSteps: 512 } as const;
