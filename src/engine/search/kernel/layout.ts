// AssemblyScript: where things are in the kernel's memory. ../lanes.ts says what each array holds.

// Byte offsets of what comes before the lanes.
/** For each of the 16 ways in which four lanes can pass, the shuffle that moves those to the front. */
export const SHUFFLES: usize = 0;
export const PROBE: usize = 256;
export const ANSWERS: usize = PROBE + 64;
export const SETTING: usize = ANSWERS + 64;
export const COUNTS: usize = SETTING + 192;
export const PATHS: usize = COUNTS + 64;
/** The paths are not needed once the spheres are sorted. */
export const SUSPECTS: usize = PATHS;
export const MOST_SUSPECTS = 256;

// The setting: pairs for x and y, and then single numbers.
export const CORNER: usize = SETTING;
export const WAVES: usize = SETTING + 16;
export const CELLS_PER_WAVE: usize = SETTING + 32;
export const HALF_TABLE: usize = SETTING + 48;
export const FROM: usize = SETTING + 64;
export const LENGTH: usize = SETTING + 72;
export const CELL_SIZE: usize = SETTING + 80;
export const PLACE_ROUNDING: usize = SETTING + 88;
export const TIME_ROUNDING: usize = SETTING + 96;
export const LANE_ROUNDING: usize = SETTING + 104;
export const MARGIN_TIME: usize = SETTING + 112;
export const PER_LENGTH: usize = SETTING + 120;
export const MARGIN: usize = SETTING + 128;

// Whole numbers that go with the setting.
export const COLUMNS: usize = COUNTS;
export const CELL_COUNT: usize = COUNTS + 4;
export const FIRST_SPHERE: usize = COUNTS + 8;
export const STRAY_CELL: usize = COUNTS + 12;

// The lanes' arrays, in multiples of `stride` from the first.
export const Y = 1;
export const TRAVEL_X = 2;
export const TRAVEL_Y = 3;
export const RADIUS = 4;
export const SLOT = 5;
export const CELL_OF = 6;
export const LANE_OF = 7;

export let pairsPerCall: i32 = 0;
export let lanes: usize = 0;
export let stride: usize = 0;
export let found: usize = 0;
export let partners: usize = 0;
export let starts: usize = 0;
export let unsorted: usize = 0;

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

/** The rails are the first slots. Walls have a grid of their own. */
export const RAIL_COUNT: i32 = 4;
