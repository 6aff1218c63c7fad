import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';

/** zlib's format, whose checksum shows up a damaged page. */
const COMPRESSION = 'deflate';

/** As base64, in which nothing can end the element that holds it. */
export async function pack(file: Blob): Promise<string> {
  const stream = file.stream().pipeThrough(new CompressionStream(COMPRESSION));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** White space is passed over, since editors and mail programs break long lines. */
export async function unpack(base64: string): Promise<Blob> {
  const packed = new Blob([fromBase64(base64.replace(/\s/g, ''))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream(COMPRESSION))).blob();
}
