import { describe, expect, it } from 'vitest';
import { formatPolar } from '../../src/editor/text/format.ts';
import { fromPolar, toPolar, wrapAngle } from '../../src/formats/polar.ts';

describe('speed and angle', () => {
  it('counts degrees anticlockwise from +x, there and back', () => {
    const { x, y } = fromPolar({ size: 2, angle: 30 });
    expect(x).toBeCloseTo(Math.sqrt(3), 14);
    expect(y).toBeCloseTo(1, 14);
    const { size, angle } = toPolar({ x: -1, y: -Math.sqrt(3) });
    expect(size).toBeCloseTo(2, 14);
    expect(angle).toBeCloseTo(-120, 12);
  });

  it('is exact along the axes', () => {
    expect([90, 180, 270, -720].map((angle) => fromPolar({ size: 2, angle }))).toEqual([
      { x: 0, y: 2 },
      { x: -2, y: 0 },
      { x: 0, y: -2 },
      { x: 2, y: 0 },
    ]);
    expect(toPolar({ x: -2, y: -1e-17 }).angle).toBe(180);
    expect([180, -180, 190, 360, -450].map(wrapAngle)).toEqual([180, 180, -170, 0, -90]);
  });

  it('writes a vector as a textbook does', () => {
    expect(formatPolar({ x: Math.sqrt(3), y: 1 })).toBe('2 m/s at 30°');
    expect(formatPolar({ x: 3, y: -4 }, 'm')).toBe('5 m at -53.13°');
    expect(formatPolar({ x: 0, y: 0 })).toBe('0 m/s');
    expect(formatPolar({ x: 1e-17, y: 1e-17 }, 'm/s', 2)).toBe('0 m/s');
  });
});
