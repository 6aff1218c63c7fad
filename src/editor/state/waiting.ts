import { CaromError } from '../../scene/error.ts';
import type { Core } from './core.ts';
import type { Message } from './state.ts';

/** How long a server, or the browser's storage, may keep silent. */
export const PATIENCE_SECONDS = 15;
/** Work that is over sooner than this is not worth a message. */
const UNNOTICED_MS = 400;

/** What each message of progress has taken the place of, such as Share's link and offers. */
const covered = new WeakMap<Message, Message | null>();

/** Rejects with the message `failure` if work that cannot be called off takes too long. */
export function withPatience<Result>(work: Promise<Result>, failure: string): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new CaromError(failure)), PATIENCE_SECONDS * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Shows the text while slow work goes on, and then what the page said before. */
export function withProgress<Result>(
  { state }: Pick<Core, 'state'>,
  text: string,
  work: Promise<Result>,
): Promise<Result> {
  const progress: Message = { text, calm: true, lasting: true };
  const timer = setTimeout(() => {
    const { message } = state.current;
    const lasting = message?.lasting ? message : null;
    covered.set(progress, lasting && covered.has(lasting) ? (covered.get(lasting) ?? null) : lasting);
    state.update({ message: progress });
  }, UNNOTICED_MS);
  return work.finally(() => {
    clearTimeout(timer);
    if (state.current.message === progress) state.update({ message: covered.get(progress) });
  });
}
