import { fromBase64any, toBase64url } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import { type Access, accessOf, isLimited } from '../scene/access.ts';
import { checkView } from '../scene/check-view.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { between, check, record, schemaOf, velocitySchema } from '../scene/schema.ts';
import type { Scene, Vector } from '../scene/types.ts';
import type { SceneView } from '../scene/view.ts';
import { readJson, stringifyScene } from './json.ts';

/** A stroke of the cue that is played once the link's scene is open. */
interface LinkedShot {
  /** The sphere's place in the scene's list, which is its id in the world that opens. */
  id: number;
  velocity: Vector;
  tip?: { side: number; height: number };
}

export type LinkTarget =
  | { preset: string; options: Record<string, number>; paused?: boolean; access?: Access }
  | { scene: Scene; shot?: LinkedShot };

/** zlib's format, whose checksum shows up a damaged link. */
const COMPRESSION = 'deflate';
/** No sphere is written in fewer bytes, so a crowd can be refused by its count. */
const SHORTEST_SPHERE = 100;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

function tooLarge(): CaromError {
  return new CaromError('the scene is too large for a link: save it as a file instead');
}

function damaged(detail = 'ask for the whole link, or for the scene as a file'): CaromError {
  return new CaromError(`the link is cut short or damaged: ${detail}`);
}

/** What the stream makes of the bytes, or null as soon as that is more than `limit` bytes. */
async function transform(
  bytes: Uint8Array<ArrayBuffer>,
  stream: CompressionStream | DecompressionStream,
  limit: number,
): Promise<Uint8Array | null> {
  const writer = stream.writable.getWriter();
  // The reader hears of any fault too.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => undefined);
  const reader = stream.readable.getReader();
  const output = new Uint8Array(limit);
  let length = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (length + piece.value.length > limit) {
      await reader.cancel().catch(() => undefined);
      return null;
    }
    output.set(piece.value, length);
    length += piece.value.length;
  }
  return output.subarray(0, length);
}

async function pack(json: string): Promise<string> {
  const bytes = new TextEncoder().encode(json);
  if (bytes.length > LIMITS.linkBytes) throw tooLarge();
  const packed = await transform(bytes, new CompressionStream(COMPRESSION), LIMITS.linkLength);
  if (!packed) throw tooLarge();
  return toBase64url(packed);
}

async function unpack(code: string): Promise<string> {
  let json: Uint8Array | null;
  try {
    const packed = fromBase64any(code.replace(/\s/g, ''));
    json = await transform(packed, new DecompressionStream(COMPRESSION), LIMITS.linkBytes);
  } catch {
    throw damaged();
  }
  if (!json) throw new CaromError(`the link unpacks to more than the limit of ${LIMITS.linkBytes / 1e6} MB`);
  if (json.length === 0) throw damaged();
  return new TextDecoder().decode(json);
}

/** The shot is packed as the scene is, since a velocity with its last digits cut off would still be a number. */
async function packScene(scene: Scene, shot?: LinkedShot): Promise<string> {
  if ((scene?.spheres?.length ?? 0) * SHORTEST_SPHERE > LIMITS.linkBytes) throw tooLarge();
  const sceneField = `scene=${await pack(stringifyScene(scene))}`;
  const fragment = shot ? `${sceneField}&shot=${await pack(JSON.stringify(shot))}` : sceneField;
  if (fragment.length > LIMITS.linkLength) throw tooLarge();
  return fragment;
}

function readShot(json: string, { spheres = [] }: Scene): LinkedShot {
  const schema = record({
    id: schemaOf<number>({ type: 'number', whole: true, limits: { min: 0, max: spheres.length - 1 } }),
    velocity: velocitySchema,
    tip: v.optional(record({ side: between(-1, 1), height: between(-1, 1) })),
  });
  try {
    return check(schema, JSON.parse(json), 'shot');
  } catch (error) {
    throw damaged(error instanceof CaromError ? error.message : 'its shot is no JSON');
  }
}

async function unpackScene(sceneCode: string, shotCode: string | null): Promise<LinkTarget> {
  const scene = readJson(await unpack(sceneCode));
  return shotCode === null ? { scene } : { scene, shot: readShot(await unpack(shotCode), scene) };
}

function readOption(name: string, text: string): number {
  if (NUMBER.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw damaged(`${describeValue(name)} must be a number, got ${describeValue(text)}`);
}

/** The fragment of a link, without its `#`. */
export async function encodeLink(target: LinkTarget): Promise<string> {
  if ('scene' in target) return packScene(target.scene, target.shot);
  const fields = new URLSearchParams({ preset: target.preset });
  for (const [name, value] of Object.entries(target.options))
    if (value !== undefined) fields.append(name, String(value).replace('+', ''));
  const { controls, input } = target.access ?? {};
  if (controls) fields.append('controls', controls.join(','));
  if (input) fields.append('input', input);
  if (target.paused) fields.append('paused', '1');
  return fields.toString().replaceAll('%2C', ',');
}

/** What a fragment, with or without its `#`, asks for; null when it is not one of Carom's. */
export async function decodeLink(fragment: string): Promise<LinkTarget | null> {
  // Mail and chat programs escape the separators, and take in the punctuation that follows a link.
  const text = fragment
    .replace(/^#/, '')
    .replace(/%3D/gi, '=')
    .replace(/%26|&amp;/gi, '&');
  if (!/(?:^|&)(?:scene|preset)=/.test(text)) return null;
  if (text.length > LIMITS.linkLength) {
    throw new CaromError(`the link must be at most ${LIMITS.linkLength} characters long, got ${text.length}`);
  }
  const fields = new URLSearchParams(
    text.replace(/(?:[.,;:!?)\]>'"\s]|%20){1,8}$/, '').replaceAll('+', '%2B'),
  );
  const names = [...fields.keys()];
  if (new Set(names).size < names.length || (fields.has('scene') && fields.has('preset'))) throw damaged();
  const code = fields.get('scene');
  if (code !== null) return unpackScene(code, fields.get('shot'));
  const preset = fields.get('preset');
  if (!preset) throw damaged();
  const numbers = [...fields].filter(([name]) => !['preset', 'controls', 'input'].includes(name));
  const { paused, ...options } = Object.fromEntries(
    numbers.map(([name, text]) => [name, readOption(name, text)]),
  );
  if (paused !== undefined && paused !== 0 && paused !== 1) {
    throw damaged(`"paused" must be 0 or 1, got ${paused}`);
  }
  const controls = fields
    .get('controls')
    ?.split(',')
    .filter((name) => name !== '');
  const view = { controls, input: fields.get('input') ?? undefined } as SceneView;
  checkView(view);
  const access = accessOf(view);
  return { preset, options, ...(paused === 1 && { paused: true }), ...(isLimited(access) && { access }) };
}
