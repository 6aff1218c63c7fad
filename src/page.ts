// The script of an exported page that unpacks the app, and starts it.
import { carried, DAMAGED } from './app/web-page/carried.ts';
import { KIT_ID, unpackKit } from './app/web-page/kit.ts';

unpackKit(carried(KIT_ID)).then(
  ({ code }) =>
    document.head.append(Object.assign(document.createElement('script'), { type: 'module', text: code })),
  // The start guard shows it, or says instead that the browser is too old.
  () => window.dispatchEvent(new ErrorEvent('error', { message: DAMAGED })),
);
