import { POOL_LOOK } from '../../src/features/pool/look.ts';
import { TableView } from '../../src/view/table-view.ts';
import * as frames from '../view/frames.ts';

// Runs in the page: a view on its own, on a made-up clock, with its WebGL calls counted from outside.

export function createProbe() {
  const container = document.createElement('div');
  container.style.cssText = 'position: fixed; left: 20px; top: 10px; width: 480px; height: 300px';
  document.body.append(container);
  const view = new TableView(container);
  view.setQuality('high');
  const gl = view.canvas.getContext('webgl2');
  let counts = {};
  let nowMs = 0;

  const spy = (name, count) => {
    const original = gl[name].bind(gl);
    gl[name] = (...parameters) => {
      count(...parameters);
      return original(...parameters);
    };
  };
  const countDraw = (mode, vertices) => {
    counts.drawCalls++;
    if (mode === gl.TRIANGLES) counts.triangles += vertices / 3;
  };
  spy('drawArrays', (mode, _first, count) => countDraw(mode, count));
  spy('drawElements', countDraw);
  spy('drawElementsInstanced', (mode, count, _type, _offset, instances) => {
    countDraw(mode, count * instances);
    counts.instances += instances;
  });
  spy('texSubImage2D', (_target, _level, _x, _y, width, height) => {
    counts.uploadedRecords += width * height;
  });

  /** Draws, and keeps the picture. */
  const draw = (blend = 1) => {
    counts = { drawCalls: 0, triangles: 0, instances: 0, uploadedRecords: 0 };
    nowMs += 100;
    const drew = view.render(blend, nowMs);
    if (drew) {
      const { width, height } = view.canvas;
      probe.pixels = new Uint8Array(width * height * 4);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, probe.pixels);
    }
    return { drew, ...counts };
  };

  const probe = {
    ...frames,
    POOL_LOOK,
    container,
    view,
    gl,
    draw,
    pixels: new Uint8Array(),
    load(frame, projection = 'perspective') {
      view.show(frame);
      view.rig.setProjection(projection);
      view.setCameraPose(null);
      return draw();
    },
    /** Red, green and blue at a point in client pixels. */
    colorAt({ x, y }) {
      const { left, bottom, width } = view.canvas.getBoundingClientRect();
      const ratio = view.canvas.width / width;
      const at = 4 * (Math.floor((bottom - y) * ratio) * view.canvas.width + Math.floor((x - left) * ratio));
      return [...probe.pixels.subarray(at, at + 3)];
    },
    /** How many pixels differ clearly from an earlier picture. */
    changedSince(earlier) {
      let changed = 0;
      for (let at = 0; at < earlier.length; at += 4) {
        if ([0, 1, 2].some((channel) => Math.abs(earlier[at + channel] - probe.pixels[at + channel]) > 12))
          changed++;
      }
      return changed;
    },
  };
  return probe;
}
