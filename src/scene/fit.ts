import { fieldName } from './check-fields.ts';
import { CaromError } from './error.ts';
import { LIMITS } from './limits.ts';
import type { Table } from './settings.ts';
import { sumOver } from './vector.ts';

// Whether things have room on a table. Errors call the thing `owner`.

export function checkOnTable(value: number, size: number, owner: string, field: string): void {
  if (Math.abs(value) <= size / 2) return;
  const rule = `must be on the table, from ${-size / 2} to ${size / 2}`;
  throw new CaromError(`${fieldName(owner, field)} ${rule}, got ${value}`);
}

/** A free sphere has to fit between the rails. */
export function checkFit(radius: number, table: Table, owner: string): void {
  const largest = Math.min(table.width, table.height) / 2;
  if (radius <= largest) return;
  const rule = `must be at most ${largest} to fit on a ${table.width} × ${table.height} table`;
  throw new CaromError(`${fieldName(owner, 'radius')} ${rule}, got ${radius}`);
}

/** The area, in m², that a sphere takes from the others. Pegs may overlap, so they are not counted. */
export function coveredArea({ radius, fixed }: { radius: number; fixed: boolean }): number {
  return fixed ? 0 : Math.PI * radius * radius;
}

export function areaOf(spheres: readonly { radius: number; fixed: boolean }[]): number {
  return sumOver(spheres, coveredArea);
}

export function checkCoverage(area: number, table: Table): void {
  const coverage = area / (table.width * table.height);
  if (coverage <= LIMITS.coverage) return;
  throw new CaromError(
    `spheres cannot fit: they may cover at most ${LIMITS.coverage * 100}% of the ` +
      `${table.width} × ${table.height} table, got ${Number((coverage * 100).toPrecision(4))}%`,
  );
}
