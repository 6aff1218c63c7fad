import { WasmModule } from '../store/wasm.ts';
import { run } from './kernel/index.ts';
import { useMemory } from './kernel/lanes.ts';
import { KERNEL_CODE } from './kernel-code.ts';

const wasm = new WasmModule(KERNEL_CODE);

/** The memory that the bed's kernel works in, with the kernel. Nothing in it outlives a sub-step. */
class BedMemory {
  reals = new Float32Array(0);
  ints = new Int32Array(0);
  run: typeof run = run;
  private wantsWasm = false;

  /** It may lose what it holds. */
  makeRoom(bytes: number, wantsWasm: boolean): void {
    if (bytes <= this.reals.byteLength && wantsWasm === this.wantsWasm) return;
    const roomy = 8 * Math.ceil(bytes / 5);
    const instance = wantsWasm ? wasm.instantiate<{ run: typeof run }>(roomy) : null;
    const buffer = instance?.buffer ?? new ArrayBuffer(roomy);
    this.reals = new Float32Array(buffer);
    this.ints = new Int32Array(buffer);
    this.run = instance?.exports.run ?? run;
    this.wantsWasm = wantsWasm;
    useMemory(this.reals, this.ints);
  }
}

/** Scratch, shared by all worlds in a thread. */
export const bedMemory: BedMemory = new BedMemory();
