// Files that people may well try to open, and that are no scenes: what each is, and what to do.
import { latin1toString } from '@exodus/bytes/single-byte.js';
import { CaromError } from '../scene/error.ts';

type Kinds = [start: RegExp, kind: string][];

const TO_CSV = 'save one frame as CSV, under a header like x,y,vx,vy,radius,mass';
const WORKBOOK = 'a spreadsheet workbook or an archive: save the sheet as CSV, or unpack it';
/** HDF5, NumPy, NetCDF, DCD, GSD, TRR and XTC. */
const BINARY_DUMP = `another simulator's binary dump: ${TO_CSV}`;
const NO_SCENE = 'not a scene: open the scene itself, as Save or carom run writes it in JSON';
/** A file's kind is told from this many of its first characters. */
const HEAD = 8192;

/** Matched against the first bytes, one character each. */
const BINARY: Kinds = [
  // biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are bytes.
  [/^(?:PK\x03\x04|\xd0\xcf\x11\xe0)/, WORKBOOK],
  [/^\x1f\x8b/, 'compressed: unpack it first'],
  [/^%PDF-/, 'a PDF document, not a scene'],
  [/^(?:\x89PNG|\xff\xd8\xff)/, 'a picture, not a scene'],
  [/^\{\\rtf/, 'rich text: save it as plain text'],
  [/^(?:\xff\xfe\0\0|\0\0\xfe\xff)/, 'in UTF-32: save it as UTF-8'],
  [/^(?:\x89HDF|\x93NUMPY|CDF[\x01\x02]|T\0{3}CORD|(?:\xdf\x65){4}|\0\0\x07[\xc9\xcb])/, BINARY_DUMP],
  // biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are bytes.
];

/** Matched against the first lines, trimmed, with one space between words. */
const TEXT: Kinds = [
  [/^"?time \(s\)\W+kineticEnergy\b/im, `Carom's table of measurements, ${NO_SCENE}`],
  [/^"?run\W.*\b(?:momentum x|speed) before\b/im, `Carom's table of kept runs, ${NO_SCENE}`],
  [/^"?time\W+a\W+b\W+wall\W+pointX\b/im, `Carom's table of collisions, ${NO_SCENE}`],
  [/^ITEM: (?:TIMESTEP|ATOMS|BOX BOUNDS)\b/m, `a LAMMPS dump: ${TO_CSV}`],
  [/^\S+ \S+ xlo xhi\b/m, `a LAMMPS data file: ${TO_CSV}`],
  [/^\d+\n.*\b(?:Lattice|Properties) ?=/i, `in the extended XYZ format: ${TO_CSV}`],
  [/^\d+\n\d+[a-z]\w* \S+(?: -?[\d.]+){3}/im, `in GROMACS's GRO format: ${TO_CSV}`],
  // A count, a comment that is no sphere of particle text, and an atom: its symbol or its number, and its place.
  [
    /^\d+\n(?!(?:[-+.\d]\S* ){5}).*\n(?:[a-z]\w*(?: [-+.\d]\S*){2}|\d+(?: [-+.\d]\S*){3}(?:\n|$))/i,
    `in the XYZ format: ${TO_CSV}`,
  ],
  [/^(?:ATOM |HETATM ?)\d+ [A-Z\d]/m, `in the Protein Data Bank's format: ${TO_CSV}`],
  [/^_atom_site[._]|\bV[23]000$|^@<TRIPOS>|^(?:Direct|Cartesian)$/m, `a chemical structure: ${TO_CSV}`],
  [/^# vtk DataFile|<VTKFile/, `in the VTK format: ${TO_CSV}`],
  [/^<(?:!doctype html|html)/i, 'a web page: open it in a browser, and save the scene from there'],
  [/^<[?\w]/, `XML: ${TO_CSV}`],
];

function refuse(kinds: Kinds, head: string): void {
  const found = kinds.find(([start]) => start.test(head));
  if (found) throw new CaromError(`the file is ${found[1]}`);
}

export function refuseBinary(bytes: Uint8Array): void {
  refuse(BINARY, latin1toString(bytes.subarray(0, HEAD)));
}

/** Throws a reason if the text is a known kind of file that is no scene. */
export function refuseForeignText(text: string): void {
  const lines = text
    .slice(0, HEAD)
    .trim()
    .split(/\r+\n?|\n/);
  refuse(TEXT, lines.map((line) => line.trim().replace(/\s+/g, ' ')).join('\n'));
}
