const PAGE_BYTES = 65_536;

/** A kernel in WebAssembly, which is compiled when it is first wanted. */
export class WasmModule {
  /** Null where WebAssembly or its SIMD is missing or forbidden. */
  private compiled: WebAssembly.Module | null | undefined;

  /** The code is in base 64. */
  constructor(private readonly code: string) {}

  /**
   * Null where it cannot be had. The memory never grows, since one that does slows every typed array in the thread:
   * for more room, make a new instance.
   */
  instantiate<Exports>(bytes: number): { exports: Exports; buffer: ArrayBuffer } | null {
    if (this.compiled === null) return null;
    try {
      this.compiled ??= new WebAssembly.Module(
        Uint8Array.from(atob(this.code), (byte) => byte.charCodeAt(0)),
      );
      const pages = Math.ceil(bytes / PAGE_BYTES);
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      const { exports } = new WebAssembly.Instance(this.compiled, { env: { memory } });
      return { exports: exports as Exports, buffer: memory.buffer };
    } catch {
      this.compiled = null;
      return null;
    }
  }
}
