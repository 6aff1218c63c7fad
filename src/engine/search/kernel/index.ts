// The bulk of the search, in AssemblyScript with SIMD. ../kernel.ts says what each export does.
// `npm run kernel` compiles this folder to ../kernel-code.ts.

export { findAround, findNear, findPairs } from './filter';
export { setUp } from './layout';
export { countByCell, findStarts, scatter } from './sort';
