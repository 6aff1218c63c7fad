import { ZERO } from './arrays.ts';

/** What `configure` sets. The rails' restitution is with the rails, in the store. */
export class TableSettings {
  halfWidth = ZERO;
  halfHeight = ZERO;
  /** m/s² */
  friction = ZERO;
  gravityX = ZERO;
  gravityY = ZERO;
  /** The size of gravity. */
  tilt = ZERO;
  classic = false;
}
