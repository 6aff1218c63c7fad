/** In pixels. `npm run pictures` takes the presets' at this size. */
export const PICTURE = { width: 480, height: 300 } as const;
