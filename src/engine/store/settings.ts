/** What `configure` sets. The rails' restitution is with the rails, in the store. */
export class TableSettings {
  halfWidth = 0;
  halfHeight = 0;
  /** m/s² */
  friction = 0;
  gravityX = 0;
  gravityY = 0;
  /** The size of gravity. */
  tilt = 0;
  classic = false;
}
