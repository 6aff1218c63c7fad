/** The range of input that Carom accepts. Anything past it gets a CaromError. */
export const LIMITS = {
  /** Spheres in one scene. */
  spheres: 2_000_000,
  walls: 10_000,
  zones: 1000,
  links: 100_000,
  /** A link's stiffness, damping and torque, each in its own unit. */
  linkStrength: 1e49,
  /** Characters in a label. */
  label: 80,
  /** Spheres a second, from one source. */
  rate: 100_000,
  /** Joules, of a thermostat or a burst: what the heaviest sphere has at the highest speed. */
  energy: 1e49,
  /** Metres. */
  radius: { min: 1e-6, max: 1e6 },
  /** Kilograms. */
  mass: { min: 1e-31, max: 1e31 },
  /** Width and height of the table, in metres. */
  tableSize: { min: 1e-6, max: 1e8 },
  /** Each component of a velocity, in m/s. */
  speed: 1e9,
  /** Each component of a spin, in rad/s: the smallest sphere's as it rolls at the highest speed. */
  spin: 1e15,
  /** Each component of gravity, and friction, in m/s². */
  acceleration: 1e9,
  /** The share of the table that free spheres may cover. */
  coverage: 0.9,
  /** Levels of objects and lists inside a scene. */
  nesting: 32,
  /** Bytes in a file. JavaScript engines hold no text much longer than this. */
  fileBytes: 500_000_000,
  /** Rows of CSV or particle text, empty ones included. */
  rows: 10_000_000,
  /** Characters in one row of CSV. */
  rowLength: 100_000,
  /** Rows with text in them, such as titles, above a header or a count. */
  titleRows: 200,
  /** Characters in a link's fragment. */
  linkLength: 64_000,
  /** Bytes that a link's scene unpacks to. */
  linkBytes: 4_000_000,
} as const;
