import { aimWorker } from '../features/aim/worker.ts';
import { motionWorker } from '../features/charts/motion/worker.ts';
import { inspectorWorker } from '../features/inspector/worker.ts';
import { computerWorker } from '../features/pool/computer/worker.ts';
import { poolWorker } from '../features/pool/worker.ts';
import { runsWorker } from '../features/runs/worker.ts';
import { soundWorker } from '../features/sound/worker.ts';
import type { WorkerFeature } from '../runtime/worker/feature.ts';
import { lastShotWorker } from './sharing/last-shot-worker.ts';

/** The features that have a half in the worker. */
export const WORKER_FEATURES: WorkerFeature[] = [
  aimWorker,
  computerWorker,
  inspectorWorker,
  lastShotWorker,
  motionWorker,
  poolWorker,
  runsWorker,
  soundWorker,
];
