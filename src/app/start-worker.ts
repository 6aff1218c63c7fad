import { CaromError } from '../scene/error.ts';

export function startWorker(): Worker {
  try {
    return new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  } catch (cause) {
    throw new CaromError(`Carom could not start its worker: ${(cause as Error).message}`);
  }
}
