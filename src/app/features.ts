import { aim } from '../features/aim/index.ts';
import { charts } from '../features/charts/index.ts';
import { clip } from '../features/clip/index.ts';
import type { Feature } from '../features/feature.ts';
import { gallery } from '../features/gallery/index.ts';
import { inspector } from '../features/inspector/index.ts';
import { labels } from '../features/labels/index.ts';
import { pool } from '../features/pool/index.ts';
import { ruler } from '../features/ruler/index.ts';
import { runs } from '../features/runs/index.ts';
import { sound } from '../features/sound/index.ts';

/** Their cards and their rows of the panel come in this order. The worker's halves are in `worker-features.ts`. */
export const FEATURES: Feature[] = [pool, aim, labels, inspector, ruler, runs, charts, gallery, sound, clip];
