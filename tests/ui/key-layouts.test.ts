import { expect, test } from 'vitest';
import { chordPressed } from '../../src/editor/input/keyboard.ts';

/** `place` is the key's code, after any of ctrl+, meta+, shift+ and AltGraph+. */
function press(place: string, key: string): string {
  const parts = place.split('+');
  const getModifierState = (name) => parts.includes(name);
  const [ctrlKey, metaKey, shiftKey] = ['ctrl', 'meta', 'shift'].map(getModifierState);
  return chordPressed({ code: parts.at(-1), key, ctrlKey, metaKey, shiftKey, getModifierState });
}

test.each([
  ['Russian', 'ctrl+KeyZ', 'я', 'mod+z'],
  ['Russian', 'meta+shift+KeyZ', 'Я', 'mod+shift+z'],
  ['Russian', 'KeyR', 'к', 'r'],
  ['Russian', 'Comma', 'б', ','],
  ['Russian', 'shift+Period', 'Ю', '>'],
  ['Russian', 'Slash', '.', '.'],
  ['Russian', 'shift+Digit7', '?', '?'],
  ['Greek', 'ctrl+KeyZ', 'ζ', 'mod+z'],
  ['Greek', 'KeyW', 'ς', 'w'],
  ['Hebrew', 'ctrl+shift+KeyZ', 'ז', 'mod+shift+z'],
  ['Hebrew', 'KeyW', "'", 'w'],
  ['Hebrew', 'shift+KeyT', 'T', 'shift+t'],
  ['Arabic', 'KeyB', 'لا', 'b'],
  ['Arabic', 'shift+Slash', '؟', '?'],
  ['Persian', 'Digit3', '۳', '3'],
  ['Thai', 'KeyN', 'ื', 'n'],
])('on %s, %s types %s and counts as %s', (_, place, key, chord) => {
  expect(press(place, key)).toBe(chord);
});

test.each([
  ['AZERTY', 'ctrl+KeyW', 'z', 'mod+z'],
  ['AZERTY', 'ctrl+KeyZ', 'w', 'mod+w'],
  ['AZERTY', 'KeyM', ',', ','],
  ['AZERTY', 'shift+Slash', '§', '§'],
  ['QWERTZ', 'ctrl+KeyY', 'z', 'mod+z'],
  ['QWERTZ', 'AltGraph+KeyR', '¶', '¶'],
  ['QWERTZ', 'AltGraph+KeyI', '→', '→'],
  ['QWERTZ', 'AltGraph+Digit2', '²', '²'],
  ['Dvorak', 'ctrl+Slash', 'z', 'mod+z'],
  ['Dvorak', 'ctrl+KeyZ', ';', 'mod+;'],
  ['Dvorak', 'KeyW', ',', ','],
  ['Turkish F', 'KeyR', 'ı', 'ı'],
  ['US', 'shift+Digit1', '!', '!'],
  ['an on-screen keyboard', '', 'r', 'r'],
])('on %s, %s keeps its own %s', (_, place, key, chord) => {
  expect(press(place, key)).toBe(chord);
});

test.each([
  ['AZERTY', `à&é"'(-è_`],
  ['Czech', 'é+ěščřžýá'],
])('the digits work on %s, with Shift and without', (_, row) => {
  [...row].forEach((sign, digit) => {
    expect([press(`Digit${digit}`, sign), press(`shift+Digit${digit}`, `${digit}`)]).toEqual([
      `${digit}`,
      `${digit}`,
    ]);
  });
});

test('AZERTY zooms with the two keys after its digits', () => {
  expect([press('Minus', ')'), press('Equal', '=')]).toEqual(['-', '=']);
});
