import { readFileSync } from 'node:fs';
import { parseScene } from '../../src/formats/index.ts';
import { CaromError } from '../../src/scene/error.ts';
import { DEFAULT_TABLE } from '../../src/scene/settings.ts';
import { DEFAULT_SPHERE } from '../../src/scene/spheres.ts';
import { DEFAULT_WALL } from '../../src/scene/walls.ts';
import { DEFAULT_SOURCE_SPHERE } from '../../src/scene/zones.ts';

/** tests/scene/defaults.test.ts pins any that are newer than these. */
export const DEFAULTS = {
  ...DEFAULT_SPHERE,
  vx: 0,
  vy: 0,
  radius: 0.5,
  mass: 1,
  mode: 'elastic',
  restitution: 0.5,
  fixed: false,
};

export function projectFile(path: string): Buffer {
  return readFileSync(new URL(`../../${path}`, import.meta.url));
}

export function spheresOf(source) {
  return parseScene(source).spheres;
}

export function warningsOf(source) {
  const warnings: string[] = [];
  parseScene(source, { onWarning: (message) => warnings.push(message) });
  return warnings;
}

/** The message of the CaromError that reading throws. */
export function refusal(source) {
  try {
    parseScene(source);
  } catch (error) {
    if (error instanceof CaromError) return error.message;
    throw error;
  }
  throw new Error('the file opened');
}

/** The same text, saved in each way that says nothing about its content. */
export const SAVINGS = {
  'UTF-8': (text) => new TextEncoder().encode(text),
  'an ArrayBuffer': (text) => new TextEncoder().encode(text).buffer,
  'part of a buffer': (text) => new TextEncoder().encode(`??${text}?`).subarray(2, -1),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'text with a mark': (text) => `\ufeff${text}`,
  'UTF-16LE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'CR CR LF': (text) => text.replaceAll('\n', '\r\r\n'),
  'mixed line ends': (text) => text.replace('\n', '\r\n'),
  'no last line end': (text) => text.trimEnd(),
  'blank lines': (text) => `\n \n${text.replaceAll('\n', ' \n\n')}`,
  'a Markdown fence': (text) => `\`\`\`text\n${text}\n\`\`\`\n`,
};

export const NO_TOTALS = {
  collisions: 0,
  railCollisions: 0,
  railImpulse: 0,
  railMomentum: { x: 0, y: 0 },
  railEnergy: 0,
  wallCollisions: 0,
  pocketEnergy: 0,
  pocketMomentum: { x: 0, y: 0 },
  sourceEnergy: 0,
  sourceMomentum: { x: 0, y: 0 },
  thermostatEnergy: 0,
  thermostatMomentum: { x: 0, y: 0 },
  heatEnergy: 0,
  motorEnergy: 0,
  linkEnergy: 0,
  handEnergy: 0,
  handMomentum: { x: 0, y: 0 },
  tiltMomentum: { x: 0, y: 0 },
  approximations: 0,
};

/** A scene that version 2 wrote, as it reads today: each field that has come since has its default. */
export function fromVersion2(written) {
  const withSource = (zone) =>
    zone.sphere ? { ...zone, sphere: { ...DEFAULT_SOURCE_SPHERE, ...zone.sphere } } : zone;
  return {
    ...written,
    version: 3,
    totals: { ...NO_TOTALS, ...written.totals },
    table: { ...DEFAULT_TABLE, ...written.table, combineRestitution: false },
    spheres: written.spheres.map((sphere) => ({ ...DEFAULT_SPHERE, ...sphere })),
    walls: written.walls.map((wall) => ({ ...DEFAULT_WALL, ...wall })),
    zones: written.zones.map(withSource),
  };
}
