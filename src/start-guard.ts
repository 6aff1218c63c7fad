// A classic script, built for far older browsers than the app, that runs before it. Until the app has started
// and removed the page's `#carom-start`, it writes there whatever goes wrong.
import { oldBrowserMessage } from './app/shell/browser-support.ts';

function explain(event: Event): void {
  const notice = document.getElementById('carom-start');
  const { error, message } = event as ErrorEvent;
  const cause =
    event.target instanceof HTMLScriptElement
      ? 'its script could not be loaded. Check the connection, and reload the page.'
      : (error?.message ?? message);
  if (!notice || !cause) return;
  notice.setAttribute('role', 'alert');
  notice.textContent = oldBrowserMessage() ?? `Carom could not start: ${cause}`;
}

// A failure to load does not bubble.
window.addEventListener('error', explain, true);
