import { randomBytes } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/app/web-page/kit.ts';

test('what a page carries is zlib in base64, and opens with its lines broken, but not cut short', async () => {
  const bytes = randomBytes(300_001);
  const packed = await pack(new Blob([bytes]));
  expect(inflateSync(Buffer.from(packed, 'base64')).equals(bytes)).toBe(true);
  const unpacked = await unpack(`\n  ${packed.replace(/.{76}/g, '$&\r\n')}\n`);
  expect(Buffer.from(await unpacked.arrayBuffer()).equals(bytes)).toBe(true);
  await expect(unpack(packed.slice(0, -400))).rejects.toThrow();
});
