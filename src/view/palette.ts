import type { Mode } from '../scene/types.ts';

export const MODE_COLORS: Record<Mode, string> = {
  elastic: '#4ea8ff',
  inelastic: '#ffa53d',
  magnetic: '#d98cff',
};
