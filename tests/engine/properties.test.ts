import fc from 'fast-check';
import { test } from 'vitest';
import { isolatedSession, linkedSession, session } from './arbitraries.ts';
import { checkSession } from './invariants.ts';

// For a long search: SEARCH_RUNS=20000 SEARCH_SEED=7 npx vitest run properties
const numRuns = Number(process.env.SEARCH_RUNS ?? 600);
const seed = Number(process.env.SEARCH_SEED ?? 1);

test('no sequence of calls breaks an invariant', { timeout: 200 * numRuns }, () => {
  fc.assert(fc.property(session, checkSession), { numRuns, seed });
});

test('rough spheres on their own keep both momenta, and gain no energy', { timeout: 200 * numRuns }, () => {
  fc.assert(fc.property(isolatedSession, checkSession), { numRuns: Math.ceil(numRuns / 6), seed });
});

test('nor does any with links and heated walls', { timeout: 400 * numRuns }, () => {
  fc.assert(fc.property(linkedSession, checkSession), { numRuns: Math.ceil(numRuns / 12), seed });
});
