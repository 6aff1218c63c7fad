export const SPHERE_FIELDS = [
  'x',
  'y',
  'vx',
  'vy',
  'radius',
  'mass',
  'mode',
  'restitution',
  'fixed',
  'color',
  'cluster',
] as const;
