/** One SVG path, in client pixels. Its class is `carom-aim-LOOK`. */
export interface Shape {
  look: string;
  outline: string;
  opacity?: number;
  /** What its style calls `currentColor`. */
  color?: string;
}
