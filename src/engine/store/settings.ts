import { ZERO } from './arrays.ts';

/** What `configure` sets. The rails' restitution and friction, and which of them are open, is with them in the store. */
export class TableSettings {
  halfWidth = ZERO;
  halfHeight = ZERO;
  /** m/s² */
  friction = ZERO;
  slidingFriction = ZERO;
  spinFriction = ZERO;
  /** Whether any of those three is above 0. */
  hasFriction = false;
  /** Whether the cloth makes spheres roll. */
  hasHold = false;
  gravityX = ZERO;
  gravityY = ZERO;
  /** The size of gravity. */
  tilt = ZERO;
  combinesRestitution = false;
  classic = false;
  hasOpenSide = false;
  hasThermostat = false;
  /** Joules for each free sphere. */
  thermostat = ZERO;
}
