/** The range of input that Carom accepts. Anything past it gets a CaromError. */
export const LIMITS = {
  /** Spheres in one scene. */
  spheres: 2_000_000,
  /** Metres. */
  radius: { min: 1e-6, max: 1e6 },
  /** Kilograms. */
  mass: { min: 1e-15, max: 1e15 },
  /** Width and height of the table, in metres. */
  tableSize: { min: 1e-6, max: 1e8 },
  /** Each component of a velocity, in m/s. */
  speed: 1e9,
  /** Each component of gravity, and friction, in m/s². */
  acceleration: 1e9,
  /** The share of the table that free spheres may cover. */
  coverage: 0.9,
  /** Levels of objects and lists inside one another. */
  nesting: 32,
} as const;
