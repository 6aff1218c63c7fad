import {
  ANSWERS,
  CELL_OF,
  CELL_SIZE,
  CELLS_PER_WAVE,
  COLUMNS,
  CORNER,
  FIRST_SPHERE,
  FROM,
  found,
  HALF_TABLE,
  LANE_OF,
  LANE_ROUNDING,
  LENGTH,
  lanes,
  MARGIN,
  MARGIN_TIME,
  PATHS,
  PER_LENGTH,
  PLACE_ROUNDING,
  partners,
  RADIUS,
  SLOT,
  starts,
  stride,
  TRAVEL_X,
  TRAVEL_Y,
  unsorted,
  WAVES,
  Y,
} from './layout';

// AssemblyScript: the counting sort into the first grid.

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
  const firstSphere = load<i32>(FIRST_SPHERE);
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
    const bare = f32x4.add(v128.load(at, 64), single(MARGIN));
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
      if (slot + which < firstSphere || slot + which >= end) continue;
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
