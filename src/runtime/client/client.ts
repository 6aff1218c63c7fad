import { CaromError } from '../../scene/error.ts';
import { unpackEvents, type WorldEvent } from '../protocol/events.ts';
import type { Answers, Call, FromWorker, Notice, Reports, ToWorker } from '../protocol/messages.ts';
import { hasEdited, type Refusal, type WorldRequest } from '../protocol/requests.ts';
import { FrameQueue } from './frame-queue.ts';
import { Measurements } from './measurements.ts';

interface OpenCall {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export const DISPOSED = 'this viewer has been disposed of';

function errorOf({ message, badInput }: Refusal): Error {
  return new (badInput ? CaromError : Error)(message);
}

/** The page's side of the simulation: owns the worker, and turns its messages into frames and promises. */
export class SimulationClient {
  readonly frames = new FrameQueue();
  readonly measurements = new Measurements();
  /** Hears of each call and notice once it has set out, so that a call can follow right behind it. */
  onSend: ((message: Call | Notice, answer?: Promise<unknown>) => void) | null = null;
  onEvents: ((events: WorldEvent[]) => void) | null = null;
  /** Hears that a script's edits have been made, and their frame has come. */
  onScriptEdit: (() => void) | null = null;
  /** Hears that the worker has died, or could not be loaded. */
  onEnd: ((message: string) => void) | null = null;
  private readonly reportListeners = new Map<FromWorker['type'], (report: never) => void>();
  private readonly openCalls = new Map<number, OpenCall>();
  private nextTicket = 0;
  private unsent: (OpenCall & { request: WorldRequest })[] = [];
  private heldBack: ToWorker[] | null = null;
  private holdTimer: ReturnType<typeof setTimeout> | undefined;
  private closedBy: Error | null = null;

  constructor(private readonly worker: Worker) {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => this.receive(data);
    this.worker.onerror = (event: ErrorEvent): void => {
      const reason = event.message || 'its worker could not be loaded';
      const error = new Error(`The simulation has stopped: ${reason}`);
      this.close(error);
      this.onEnd?.(error.message);
    };
  }

  /** Sets the listener for one type of report. */
  on<Type extends keyof Reports>(type: Type, listener: (report: Reports[Type]) => void): void {
    this.reportListeners.set(type, listener);
  }

  call<Type extends Call['type']>(call: Call & { type: Type }): Promise<Answers[Type]> {
    this.sendRequests();
    if (this.closedBy) return Promise.reject(this.closedBy);
    const ticket = this.nextTicket++;
    const answer = new Promise<Answers[Type]>((resolve, reject) => {
      this.openCalls.set(ticket, { resolve, reject });
      this.post({ type: 'call', ticket, call });
    });
    this.onSend?.(call, answer);
    return answer;
  }

  /** A script's request. Requests that are made in one go travel together, and ahead of whatever is sent after them. */
  request(request: WorldRequest): Promise<unknown> {
    if (this.unsent.length === 0) queueMicrotask(() => this.sendRequests());
    return new Promise((resolve, reject) => this.unsent.push({ request, resolve, reject }));
  }

  notify(notice: Notice): void {
    this.sendRequests();
    this.post(notice);
    this.onSend?.(notice);
  }

  /** Delays the messages that follow, in order, to give back a gap that a slow page has squeezed out. */
  holdBack(delayMs: number): void {
    if (delayMs <= 0 || this.heldBack || this.closedBy) return;
    const messages: ToWorker[] = [];
    this.heldBack = messages;
    this.holdTimer = setTimeout(() => {
      this.heldBack = null;
      for (const message of messages) this.post(message);
    }, delayMs);
  }

  dispose(): void {
    this.close(new CaromError(DISPOSED));
  }

  private sendRequests(): void {
    const batch = this.unsent.splice(0);
    if (batch.length === 0) return;
    const requests = batch.map(({ request }) => request);
    this.call({ type: 'script', requests }).then(
      (replies) => {
        if (hasEdited(requests, replies)) this.onScriptEdit?.();
        for (const [at, reply] of replies.entries()) {
          if ('value' in reply) batch[at].resolve(reply.value);
          else batch[at].reject(errorOf(reply));
        }
      },
      (error) => {
        for (const { reject } of batch) reject(error);
      },
    );
  }

  private post(message: ToWorker): void {
    try {
      if (this.heldBack) this.heldBack.push(message);
      else this.worker.postMessage(message);
    } catch (error) {
      if (message.type !== 'call') throw error;
      const reason = `a scene must be plain data: ${(error as Error).message}`;
      this.closeCall(message.ticket)?.reject(new CaromError(reason));
    }
  }

  private receive(message: FromWorker): void {
    if (message.type === 'frame') {
      this.frames.push(message.packet, message.rate);
      const spare = this.frames.spare.splice(0);
      this.worker.postMessage({ type: 'received', spare } satisfies Notice, spare);
    } else if (message.type === 'events') {
      const events = unpackEvents(message.packed);
      this.onEvents?.(events);
      this.post({ type: 'eventsHeard', count: events.length });
    } else if (message.type === 'status') this.measurements.update(message.samples);
    else if (message.type === 'answer') this.closeCall(message.ticket)?.resolve(message.value);
    else if (message.type === 'refusal') this.closeCall(message.ticket)?.reject(errorOf(message));
    this.reportListeners.get(message.type)?.(message as never);
  }

  private closeCall(ticket: number): OpenCall | undefined {
    const call = this.openCalls.get(ticket);
    this.openCalls.delete(ticket);
    return call;
  }

  private close(reason: Error): void {
    this.closedBy = reason;
    clearTimeout(this.holdTimer);
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    for (const call of this.openCalls.values()) call.reject(reason);
    this.openCalls.clear();
  }
}
