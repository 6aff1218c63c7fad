/** Anything that no Latin layout types on its letter keys. */
const OTHER_SCRIPT = /[^\p{ASCII}\xa0-\xff\p{Script=Latin}]/u;
/** What a US keyboard has in these places, without Shift and with it. */
const US_SIGNS: Record<string, string> = { Comma: ',<', Period: '.>', Slash: '/?', Minus: '-_', Equal: '=+' };
/** By place and sign. Hebrew has an apostrophe for W; AZERTY's minus is on its 6, so the key after 0 stands in. */
const STAND_INS: Record<string, string> = { "KeyW '": 'w', 'Minus )': '-' };

/** A Latin letter counts wherever the layout puts it. Other letters, and the row of digits, count by their place. */
function keyOf(event: KeyboardEvent): string {
  const { key = '', code = '', shiftKey } = event;
  if (event.getModifierState?.('AltGraph')) return key;
  if (/^Digit\d$/.test(code) && !shiftKey && !/^\d$/.test(key)) return code.slice(-1);
  if (!OTHER_SCRIPT.test(key)) return STAND_INS[`${code} ${key}`] ?? key;
  return /^Key[A-Z]$/.test(code) ? code.slice(-1) : (US_SIGNS[code]?.[Number(shiftKey)] ?? key);
}

/** A key press as an action's `keys` name it. Shift is left out for signs and digits, since layouts differ in which need it. */
export function chordOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, shiftKey } = event;
  const key = keyOf(event);
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  return `${ctrlKey || metaKey ? 'mod+' : ''}${shiftKey && !isSign ? 'shift+' : ''}${key.toLowerCase()}`;
}
