import { checkFileSize } from '../../formats/text.ts';
import { CaromError } from '../../scene/error.ts';
import { PATIENCE_SECONDS } from '../state/waiting.ts';

/** The file's size, or 0 if unknown. A compressed file has another length, and other sites hide that they compress. */
function sizeOf({ type, headers }: Response): number {
  return type === 'cors' || headers.has('content-encoding') ? 0 : Number(headers.get('content-length')) || 0;
}

/** Throws a CaromError that gives the cause. A download that moves may take as long as it likes. */
export async function fetchFile(url: string, signal: AbortSignal, cache?: RequestCache): Promise<Blob> {
  const request = new AbortController();
  signal.addEventListener('abort', () => request.abort(), { signal: request.signal });
  const chunks: BlobPart[] = [];
  let received = 0;
  let size = 0;
  const progress = (): string => `after ${received}${size ? ` of ${size}` : ''} bytes`;
  const cutShort = (): string => `the download was cut short ${progress()}`;

  /** Waits for the server's next answer, and fails with one of the two messages. */
  async function hear<Value>(word: Promise<Value>, ifSilent: string, ifBroken: string): Promise<Value> {
    const timer = setTimeout(() => request.abort(), PATIENCE_SECONDS * 1000);
    try {
      return await word;
    } catch {
      throw new CaromError(request.signal.aborted && !signal.aborted ? ifSilent : ifBroken);
    } finally {
      clearTimeout(timer);
    }
  }

  try {
    const response = await hear(
      fetch(url, { signal: request.signal, cache }),
      `its server did not answer within ${PATIENCE_SECONDS} s`,
      'its server cannot be reached, or does not let this page read it',
    );
    if (!response.ok) throw new CaromError(`the server answered ${response.status}`);
    checkFileSize(Number(response.headers.get('content-length')) || 0);
    size = sizeOf(response);
    const reader = response.body?.getReader();
    while (reader) {
      const stalled = `the download stalled ${progress()}, and nothing came for ${PATIENCE_SECONDS} s`;
      const { done, value } = await hear(reader.read(), stalled, cutShort());
      if (done) break;
      chunks.push(value);
      received += value.length;
      checkFileSize(received);
    }
    // Firefox takes a body that ends early for a whole one.
    if (received < size) throw new CaromError(cutShort());
    return new Blob(chunks);
  } catch (error) {
    request.abort();
    throw error;
  }
}
