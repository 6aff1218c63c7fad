const TAG = 'carom-styles';

interface StylesElement extends HTMLElement {
  css: string;
}

function defineStylesElement(): void {
  class Styles extends HTMLElement implements StylesElement {
    css = '';
    #leave?: () => void;

    connectedCallback(): void {
      const view = this.ownerDocument.defaultView;
      this.#leave?.();
      if (!view || !this.isConnected) return;
      const tree = this.getRootNode() as Document | ShadowRoot;
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync(this.css);
      tree.adoptedStyleSheets = [...tree.adoptedStyleSheets, sheet];
      this.#leave = (): void => {
        tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((other) => other !== sheet);
      };
    }

    disconnectedCallback(): void {
      this.#leave?.();
    }
  }
  customElements.define(TAG, Styles);
}

/** Like `<style>`, it styles whichever document or shadow tree it is in. Unlike it, no security policy forbids it. */
export function createStyles(css: string): HTMLElement {
  if (!customElements.get(TAG)) defineStylesElement();
  return Object.assign(document.createElement(TAG), { css, hidden: true });
}

/** A library's flat sheet, made to apply only inside `scope`. Its fonts, which would be the whole page's, go. */
export function confine(css: string, scope: string): string {
  return css
    .replace(/\/\*.*?\*\/|@font-face\s*\{[^}]*\}/gs, '')
    .replace(/(^|[{}])\s*([^\s@{}][^{}]*)(?=\{)/g, (_, before: string, selectors: string) => {
      const confined = selectors.split(',').map((selector) => `${scope} ${selector.trim()}`);
      return before + confined.join(',');
    });
}
