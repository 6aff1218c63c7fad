import { expect, test } from 'vitest';
import { openPage } from './harness.ts';

// Other tests assert a clean console, which means nothing unless a dirty one is noticed.
test('the harness serves the source, draws WebGL 2, and hears of every kind of problem', async () => {
  const { page, problems } = await openPage({ path: 'blank' });
  expect(await page.evaluate(`import('/src/scene/error.ts').then((m) => new m.CaromError().name)`)).toBe(
    'CaromError',
  );
  await page.evaluate(`import('/@vite/client').then(() => {})`);
  expect(await page.evaluate(() => document.createElement('canvas').getContext('webgl2') !== null)).toBe(
    true,
  );
  await page.evaluate(() => {
    console.log('harmless');
    console.warn('careful');
    console.error('broken');
    setTimeout(() => {
      throw new Error('thrown');
    });
  });
  await expect
    .poll(() => problems)
    .toEqual(['careful', 'broken', 'thrown'].map((text) => expect.stringContaining(text)));
});

test.each([
  [true, 255],
  [false, 0],
])('with paints %s a triangle leaves a red of %i, and bad draw calls are heard of', async (paints, red) => {
  const { page, problems, close } = await openPage({ path: 'blank', paints });
  const painted = await page.evaluate(() => {
    const gl = document.body.appendChild(document.createElement('canvas')).getContext('webgl2');
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, 'attribute vec4 corner; void main() { gl_Position = corner; }'],
      [gl.FRAGMENT_SHADER, 'void main() { gl_FragColor = vec4(1); }'],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    for (const [target, data] of [
      [gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3)],
      [gl.ELEMENT_ARRAY_BUFFER, Uint16Array.of(0, 1, 2)],
    ]) {
      gl.bindBuffer(target, gl.createBuffer());
      gl.bufferData(target, data, gl.STATIC_DRAW);
    }
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_SHORT, 0);
    const pixel = new Uint8Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);

    // One index too many, and then integers where the shader takes floats.
    gl.drawElements(gl.TRIANGLES, 4, gl.UNSIGNED_SHORT, 0);
    gl.vertexAttribIPointer(0, 2, gl.INT, 0, 0);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 2);
    return pixel[0];
  });
  expect(painted).toBe(red);
  await expect.poll(() => problems).toEqual(Array(2).fill(expect.stringContaining('INVALID_OPERATION')));
  await close();
});
