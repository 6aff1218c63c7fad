// AssemblyScript: the bulk of the search in SIMD. ../kernel.ts says what each export does, and ../lanes.ts what
// each array holds. `npm run kernel` compiles this file to ../kernel-code.ts.

// Byte offsets of what comes before the lanes.
/** For each of the 16 ways in which four lanes can pass, the shuffle that moves those to the front. */
const SHUFFLES: usize = 0;
const PROBE: usize = 256;
const ANSWERS: usize = PROBE + 64;
const SETTING: usize = ANSWERS + 64;
const COUNTS: usize = SETTING + 128;
const PATHS: usize = COUNTS + 64;
/** The paths are not needed once the spheres are sorted. */
const SUSPECTS: usize = PATHS;
const MOST_SUSPECTS = 256;

// The setting: pairs for x and y, and then single numbers.
const CORNER: usize = SETTING;
const WAVES: usize = SETTING + 16;
const CELLS_PER_WAVE: usize = SETTING + 32;
const HALF_TABLE: usize = SETTING + 48;
const FROM: usize = SETTING + 64;
const LENGTH: usize = SETTING + 72;
const CELL_SIZE: usize = SETTING + 80;
const PLACE_ROUNDING: usize = SETTING + 88;
const TIME_ROUNDING: usize = SETTING + 96;
const LANE_ROUNDING: usize = SETTING + 104;
const MARGIN_TIME: usize = SETTING + 112;
const PER_LENGTH: usize = SETTING + 120;

// Whole numbers that go with the setting.
const COLUMNS: usize = COUNTS;
const CELL_COUNT: usize = COUNTS + 4;
const RAILS: usize = COUNTS + 8;
const STRAY_CELL: usize = COUNTS + 12;

// The lanes' arrays, in multiples of `stride` from the first.
const Y = 1;
const TRAVEL_X = 2;
const TRAVEL_Y = 3;
const RADIUS = 4;
const SLOT = 5;
const CELL_OF = 6;
const LANE_OF = 7;

let pairsPerCall: i32 = 0;
let lanes: usize = 0;
let stride: usize = 0;
let found: usize = 0;
let partners: usize = 0;
let starts: usize = 0;
let unsorted: usize = 0;

export function setUp(
  mostPairs: i32,
  xAt: usize,
  yAt: usize,
  foundAt: usize,
  partnersAt: usize,
  startsAt: usize,
  scratchAt: usize,
): void {
  pairsPerCall = mostPairs;
  lanes = xAt;
  stride = yAt - xAt;
  found = foundAt;
  partners = partnersAt;
  starts = startsAt;
  unsorted = scratchAt;
  for (let passes = 0; passes < 16; passes++) {
    let at = SHUFFLES + 16 * passes;
    for (let byte = 0; byte < 16; byte++) if ((passes >> (byte >> 2)) & 1) store<u8>(at++, byte);
  }
}

/** A place's column and row in the first grid, with their fractions. */
function fold(place: v128): v128 {
  const waves = f64x2.mul(f64x2.sub(place, v128.load(CORNER)), v128.load(WAVES));
  return f64x2.mul(f64x2.abs(f64x2.sub(waves, f64x2.nearest(waves))), v128.load(CELLS_PER_WAVE));
}

function reachesRail(place: v128, reach: v128): bool {
  return v128.any_true(f64x2.ge(f64x2.add(f64x2.abs(place), reach), v128.load(HALF_TABLE)));
}

/** A lane's radius. */
function enlarge(place: v128, speed: v128, radius: v128): f64 {
  const margins = f64x2.add(
    f64x2.mul(f64x2.add(f64x2.abs(place), radius), v128.load64_splat(LANE_ROUNDING)),
    f64x2.mul(speed, v128.load64_splat(MARGIN_TIME)),
  );
  return f64x2.extract_lane(f64x2.add(radius, margins), 0) + f64x2.extract_lane(margins, 1);
}

function addSlot(list: usize, answer: usize, slot: i32): void {
  const count = load<i32>(answer);
  store<i32>(list + (count << 2), slot);
  store<i32>(answer, count + 1);
}

/** x, y and the travel along each, in single precision, of the path at `path`. */
function motionOf(path: usize, from: v128, length: v128): v128 {
  const velocity = v128.load(path, 16);
  const place = f64x2.add(v128.load(path), f64x2.mul(velocity, f64x2.sub(from, v128.load64_splat(path, 32))));
  const travel = f64x2.mul(velocity, length);
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(place), f32x4.demote_f64x2_zero(travel), 0, 2);
}

function radiiOf(path: usize): v128 {
  return f32x4.demote_f64x2_zero(v128.load64_lane(path + 104, v128.load64_splat(path, 40), 1));
}

function single(at: usize): v128 {
  return f32x4.splat(<f32>load<f64>(at));
}

/** Whole columns or rows of four places. `axis` is 0 or 8. */
function foldFour(places: v128, axis: usize): v128 {
  const waves = f32x4.mul(f32x4.sub(places, single(CORNER + axis)), single(WAVES + axis));
  const folded = f32x4.floor(
    f32x4.mul(f32x4.abs(f32x4.sub(waves, f32x4.nearest(waves))), single(CELLS_PER_WAVE + axis)),
  );
  // Adding 2²³ leaves a whole number in the low bits, which is quicker than converting it.
  return v128.and(f32x4.add(folded, f32x4.splat(8388608)), i32x4.splat(0x3fffff));
}

/** Writes four spheres at a time into `unsorted`, as four each of x, y, travel and radius. */
function readPaths(first: i32, end: i32): void {
  const from = v128.load64_splat(FROM);
  const length = v128.load64_splat(LENGTH);
  for (
    let out = unsorted + 20 * first, path = PATHS;
    path < PATHS + ((end - first) << 6);
    out += 80, path += 256
  ) {
    const one = motionOf(path, from, length);
    const two = motionOf(path + 64, from, length);
    const three = motionOf(path + 128, from, length);
    const four = motionOf(path + 192, from, length);
    const places = v128.shuffle<f32>(one, two, 0, 4, 1, 5);
    const morePlaces = v128.shuffle<f32>(three, four, 0, 4, 1, 5);
    const travels = v128.shuffle<f32>(one, two, 2, 6, 3, 7);
    const moreTravels = v128.shuffle<f32>(three, four, 2, 6, 3, 7);
    v128.store(out, v128.shuffle<f64>(places, morePlaces, 0, 2));
    v128.store(out, v128.shuffle<f64>(places, morePlaces, 1, 3), 16);
    v128.store(out, v128.shuffle<f64>(travels, moreTravels, 0, 2), 32);
    v128.store(out, v128.shuffle<f64>(travels, moreTravels, 1, 3), 48);
    v128.store(out, v128.shuffle<f64>(radiiOf(path), radiiOf(path + 128), 0, 2), 64);
  }
}

/** Enlarges the radii and finds the cells. What does not fit gets a negative radius. */
function findCells(first: i32, end: i32): void {
  const rails = load<i32>(RAILS);
  const columns = i32x4.splat(load<i32>(COLUMNS));
  const laneRounding = single(LANE_ROUNDING);
  const travelRounding = f32x4.splat(<f32>(load<f64>(MARGIN_TIME) * load<f64>(PER_LENGTH)));
  const cornerRounding = load<f64>(LANE_ROUNDING) * (abs(load<f64>(CORNER)) + abs(load<f64>(CORNER + 8)));
  const room = f32x4.splat(<f32>(0.5 * load<f64>(CELL_SIZE) - load<f64>(PLACE_ROUNDING) - cornerRounding));
  const cellOf = lanes + CELL_OF * stride;
  for (let slot = first, at = unsorted + 20 * first; slot < end; slot += 4, at += 80) {
    const x = f32x4.abs(v128.load(at));
    const y = f32x4.abs(v128.load(at, 16));
    const travelX = f32x4.abs(v128.load(at, 32));
    const travelY = f32x4.abs(v128.load(at, 48));
    const bare = v128.load(at, 64);
    const radius = f32x4.add(
      f32x4.add(bare, f32x4.mul(f32x4.add(f32x4.add(x, y), bare), laneRounding)),
      f32x4.mul(f32x4.add(travelX, travelY), travelRounding),
    );
    const fits = f32x4.le(f32x4.add(f32x4.pmax(travelX, travelY), radius), room);
    const isByRail = v128.or(
      f32x4.ge(f32x4.add(f32x4.add(x, travelX), radius), single(HALF_TABLE)),
      f32x4.ge(f32x4.add(f32x4.add(y, travelY), radius), single(HALF_TABLE + 8)),
    );
    v128.store(at, v128.or(radius, v128.not(fits)), 64);
    v128.store(
      cellOf + (slot << 2),
      i32x4.add(i32x4.mul(foldFour(v128.load(at, 16), 8), columns), foldFour(v128.load(at), 0)),
    );
    const misfits = 15 ^ i32x4.bitmask(fits);
    for (let special = misfits | i32x4.bitmask(isByRail); special !== 0; special &= special - 1) {
      const which = ctz(special);
      if (slot + which < rails || slot + which >= end) continue;
      if ((misfits >> which) & 1) addSlot(found, ANSWERS, slot + which);
      else addSlot(partners, ANSWERS + 4, slot + which);
    }
  }
}

/** Where a slot's x is in `unsorted`. */
function unsortedAt(slot: i32): usize {
  return unsorted + 20 * (slot & ~3) + ((slot & 3) << 2);
}

export function countByCell(first: i32, end: i32): void {
  readPaths(first, end);
  findCells(first, end);
  const cellOf = lanes + CELL_OF * stride;
  const counts = starts;
  for (let slot = first; slot < end; slot++) {
    if (load<i32>(unsortedAt(slot), 64) < 0) continue;
    const count = counts + (load<i32>(cellOf + (slot << 2)) << 2);
    store<i32>(count, load<i32>(count, 4) + 1, 4);
  }
}

export function findStarts(cellCount: i32): i32 {
  const zero = i32x4.splat(0);
  let lane = zero;
  let pairs = zero;
  for (let at = starts + 4, end = at + (cellCount << 2); at < end; at += 16) {
    const counts = v128.load(at);
    const twos = i32x4.add(counts, v128.shuffle<i32>(zero, counts, 3, 4, 5, 6));
    const ends = i32x4.add(lane, i32x4.add(twos, v128.shuffle<i32>(zero, twos, 2, 3, 4, 5)));
    v128.store(at, i32x4.sub(ends, counts));
    lane = v128.shuffle<i32>(ends, ends, 3, 3, 3, 3);
    // Capped, so that the sum cannot overflow.
    pairs = i32x4.add(pairs, i32x4.mul(counts, i32x4.min_s(counts, i32x4.splat(512))));
  }
  pairs = i32x4.add(pairs, v128.shuffle<i32>(pairs, pairs, 2, 3, 0, 1));
  store<i32>(ANSWERS, i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1));
  return i32x4.extract_lane(lane, 0);
}

export function scatter(first: i32, end: i32): void {
  const base = lanes;
  const step = stride;
  const nextLanes = starts;
  let homeAt = base + CELL_OF * step + (first << 2);
  for (let slot = first; slot < end; slot++, homeAt += 4) {
    const from = unsortedAt(slot);
    const radius = load<i32>(from, 64);
    if (radius < 0) continue;
    const next = nextLanes + (load<i32>(homeAt) << 2);
    const lane = load<i32>(next, 4);
    store<i32>(next, lane + 1, 4);
    store<i32>(homeAt + (LANE_OF - CELL_OF) * step, lane);
    const at = base + (lane << 2);
    store<i32>(at, load<i32>(from));
    store<i32>(at + Y * step, load<i32>(from, 16));
    store<i32>(at + TRAVEL_X * step, load<i32>(from, 32));
    store<i32>(at + TRAVEL_Y * step, load<i32>(from, 48));
    store<i32>(at + RADIUS * step, radius);
    store<i32>(at + SLOT * step, slot);
  }
}

/**
 * One bit for each of the four lanes at `at` that may touch a sphere, in the whole window or else from the share
 * `from` of it, for half the share `twice`. A NaN passes.
 */
function passing(
  at: usize,
  step: usize,
  x: v128,
  y: v128,
  travelX: v128,
  travelY: v128,
  radius: v128,
  from: v128,
  twice: v128,
  isWhole: bool,
): i32 {
  let dx = f32x4.sub(v128.load(at), x);
  let dy = f32x4.sub(v128.load(at + Y * step), y);
  const ux = f32x4.sub(v128.load(at + TRAVEL_X * step), travelX);
  const uy = f32x4.sub(v128.load(at + TRAVEL_Y * step), travelY);
  const reach = f32x4.add(v128.load(at + RADIUS * step), radius);
  if (!isWhole) {
    dx = f32x4.add(dx, f32x4.mul(ux, from));
    dy = f32x4.add(dy, f32x4.mul(uy, from));
  }
  const farX = f32x4.add(dx, isWhole ? f32x4.add(ux, ux) : f32x4.mul(ux, twice));
  const farY = f32x4.add(dy, isWhole ? f32x4.add(uy, uy) : f32x4.mul(uy, twice));
  const nearest = f32x4.add(f32x4.mul(dx, farX), f32x4.mul(dy, farY));
  return 15 ^ i32x4.bitmask(f32x4.gt(nearest, f32x4.mul(reach, reach)));
}

/** The bits of those of four lanes that are before the end of their run. */
function inRun(lanesLeft: i32): i32 {
  return (1 << min(lanesLeft, 4)) - 1;
}

/** Lists the slots of the lanes that passed, with no branch on which they are. */
function listSlots(to: usize, slots: usize, passes: i32): void {
  v128.store(to, i8x16.swizzle(v128.load(slots), v128.load(SHUFFLES + (passes << 4))));
}

function pairWithRun(own: usize, step: usize, first: i32, end: i32, count: i32): i32 {
  const x = v128.load32_splat(own);
  const y = v128.load32_splat(own + Y * step);
  const travelX = v128.load32_splat(own + TRAVEL_X * step);
  const travelY = v128.load32_splat(own + TRAVEL_Y * step);
  const radius = v128.load32_splat(own + RADIUS * step);
  let sum = count;
  let lane = first;
  do {
    const at = lanes + (lane << 2);
    const passes = passing(at, step, x, y, travelX, travelY, radius, x, x, true) & inRun(end - lane);
    listSlots(found + (sum << 2), at + SLOT * step, passes);
    v128.store(partners + (sum << 2), v128.load32_splat(own + SLOT * step));
    sum += popcnt(passes);
    lane += 4;
  } while (lane < end);
  return sum;
}

/** The address in `starts` of a lane's cell. */
function cellAt(own: usize, step: usize): usize {
  return starts + (load<i32>(lanes + CELL_OF * step + (load<i32>(own + SLOT * step) << 2)) << 2);
}

/**
 * In a gas, a lane's two runs are mostly short, and nothing in them passes. This lists in SUSPECTS the lanes for
 * which that is not so, without a branch, and returns the end of the list.
 */
function listSuspects(first: i32, end: i32, rowUp: usize): usize {
  const step = stride;
  let next = SUSPECTS;
  for (let lane = first; lane < end; lane++) {
    const own = lanes + (lane << 2);
    const cell = cellAt(own, step);
    const above = load<i32>(cell + rowUp);
    const isLong = <i32>(max(load<i32>(cell, 8) - lane - 1, load<i32>(cell + rowUp, 12) - above) > 4);
    const x = v128.load32_splat(own);
    const y = v128.load32_splat(own + Y * step);
    const travelX = v128.load32_splat(own + TRAVEL_X * step);
    const travelY = v128.load32_splat(own + TRAVEL_Y * step);
    const radius = v128.load32_splat(own + RADIUS * step);
    const passes =
      passing(own + 4, step, x, y, travelX, travelY, radius, x, x, true) |
      passing(lanes + (above << 2), step, x, y, travelX, travelY, radius, x, x, true);
    store<i32>(next, lane);
    next += (<i32>((passes | isLong) !== 0)) << 2;
  }
  return next;
}

export function findPairs(first: i32, end: i32, columns: i32): i32 {
  const step = stride;
  const rowUp = (columns - 1) << 2;
  const last = min(end, first + MOST_SUSPECTS);
  // With more than a sphere to a cell, most lanes would be suspects.
  const isThin =
    (<usize>(last - first)) << 2 <=
    cellAt(lanes + ((last - 1) << 2), step) - cellAt(lanes + (first << 2), step);
  const suspects = isThin ? <i32>(listSuspects(first, last, rowUp) - SUSPECTS) >> 2 : last - first;
  let count = 0;
  store<i32>(ANSWERS, last);
  for (let index = 0; index < suspects; index++) {
    const lane = select(load<i32>(SUSPECTS + (index << 2)), first + index, isThin);
    if (count >= pairsPerCall) {
      store<i32>(ANSWERS, lane);
      break;
    }
    const own = lanes + (lane << 2);
    const cell = cellAt(own, step);
    count = pairWithRun(own, step, lane + 1, load<i32>(cell, 8), count);
    count = pairWithRun(own, step, load<i32>(cell + rowUp), load<i32>(cell + rowUp, 12), count);
  }
  return count;
}

export function findNear(firstCell: i32, width: i32, height: i32, columns: i32, count: i32): i32 {
  const x = v128.load32_splat(PROBE);
  const y = v128.load32_splat(PROBE + 4);
  const travelX = v128.load32_splat(PROBE + 8);
  const travelY = v128.load32_splat(PROBE + 12);
  const radius = v128.load32_splat(PROBE + 16);
  const from = v128.load32_splat(PROBE + 20);
  const twice = f32x4.splat(2 * load<f32>(PROBE + 24));
  const step = stride;
  let sum = count;
  let cell = starts + (firstCell << 2);
  for (let row = 0; row < height; row++, cell += columns << 2) {
    const end = load<i32>(cell + (width << 2));
    for (let lane = load<i32>(cell); lane < end; lane += 4) {
      const at = lanes + (lane << 2);
      const passes =
        passing(at, step, x, y, travelX, travelY, radius, from, twice, false) & inRun(end - lane);
      listSlots(found + (sum << 2), at + SLOT * step, passes);
      sum += popcnt(passes);
    }
  }
  return sum;
}

/** Lists what passes in a run of cells. It reads on to a multiple of four lanes, which may only add candidates. */
function scanRun(
  cell: usize,
  width: usize,
  x: v128,
  y: v128,
  travelX: v128,
  travelY: v128,
  radius: v128,
  from: v128,
  twice: v128,
  list: usize,
): usize {
  const step = stride;
  const end = lanes + (load<i32>(cell + width) << 2);
  let at = lanes + (load<i32>(cell) << 2);
  let next = list;
  do {
    const passes = passing(at, step, x, y, travelX, travelY, radius, from, twice, false);
    listSlots(next, at + SLOT * step, passes);
    next += popcnt(passes) << 2;
    at += 16;
  } while (at < end);
  return next;
}

export function findAround(
  slot: i32,
  x: f64,
  y: f64,
  vx: f64,
  vy: f64,
  radius: f64,
  reachShare: f64,
  from: f64,
  to: f64,
): i32 {
  const step = stride;
  const cell = load<i32>(lanes + CELL_OF * step + (slot << 2));
  const lane = load<i32>(lanes + LANE_OF * step + (slot << 2));
  const columns = load<i32>(COLUMNS);
  if (lane >= load<i32>(starts + (load<i32>(CELL_COUNT) << 2))) return -1;
  const place = f64x2.replace_lane(f64x2.splat(x), 1, y);
  const velocity = f64x2.replace_lane(f64x2.splat(vx), 1, vy);
  const since = from - load<f64>(FROM);

  // The box that it sweeps has to stay within half a cell of its own.
  const half = 0.5 * (to - from);
  const margin = reachShare * radius;
  const middle = f64x2.add(place, f64x2.mul(velocity, f64x2.splat(since + half)));
  const reach = f64x2.add(
    f64x2.splat(radius + margin + load<f64>(PLACE_ROUNDING)),
    f64x2.mul(f64x2.abs(velocity), f64x2.splat(half + load<f64>(TIME_ROUNDING))),
  );
  const row = <i32>(<u32>cell / <u32>columns);
  const column = cell - row * columns;
  const centre = f64x2.replace_lane(f64x2.splat(<f64>column + 0.5), 1, <f64>row + 0.5);
  const offset = f64x2.mul(f64x2.abs(f64x2.sub(fold(middle), centre)), v128.load64_splat(CELL_SIZE));
  if (i64x2.bitmask(f64x2.le(f64x2.add(offset, reach), v128.load64_splat(CELL_SIZE))) !== 3) return -1;

  const length = load<f64>(LENGTH);
  const enlarged = enlarge(place, f64x2.abs(velocity), f64x2.splat(radius));
  const ownX = f32x4.splat(<f32>x);
  const ownY = f32x4.splat(<f32>y);
  const travelX = f32x4.splat(<f32>(vx * length));
  const travelY = f32x4.splat(<f32>(vy * length));
  const ownRadius = f32x4.splat(<f32>(enlarged + margin));
  const start = f32x4.splat(<f32>(since * load<f64>(PER_LENGTH)));
  const twice = f32x4.splat(<f32>(4 * half * load<f64>(PER_LENGTH)));
  const left = <i32>(column > 0);
  const width = (2 + left) << 2;
  const beside = starts + ((cell - left) << 2);
  let next = scanRun(beside, width, ownX, ownY, travelX, travelY, ownRadius, start, twice, found);
  next = scanRun(beside + (columns << 2), width, ownX, ownY, travelX, travelY, ownRadius, start, twice, next);
  if (row > 0)
    next = scanRun(
      beside - (columns << 2),
      width,
      ownX,
      ownY,
      travelX,
      travelY,
      ownRadius,
      start,
      twice,
      next,
    );
  const strays = starts + (load<i32>(STRAY_CELL) << 2);
  if (load<i32>(strays) < load<i32>(strays, 4)) {
    next = scanRun(strays, 4, ownX, ownY, travelX, travelY, ownRadius, start, twice, next);
  }
  if (reachesRail(middle, reach)) {
    for (let rail = 0; rail < load<i32>(RAILS); rail++, next += 4) store<i32>(next, rail);
  }

  // Last, since reading four lanes would have to wait for these.
  const own = lanes + (lane << 2);
  v128.store32_lane(own, ownX, 0);
  v128.store32_lane(own + Y * step, ownY, 0);
  v128.store32_lane(own + TRAVEL_X * step, travelX, 0);
  v128.store32_lane(own + TRAVEL_Y * step, travelY, 0);
  store<f32>(own + RADIUS * step, <f32>enlarged);
  return <i32>((next - found) >> 2);
}
