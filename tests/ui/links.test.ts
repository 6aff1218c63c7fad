import { expect, test } from 'vitest';
import { caveatOf } from '../../src/app/sharing/links.ts';

const linkOf = (length: number) => ({ fragment: 'x'.repeat(length), isPacked: true, losesView: false });

test('a link is said to be long from 8,001 characters', () => {
  const address = 'https://example.org/';
  expect(caveatOf(linkOf(8000), address)).toBe('');
  expect(caveatOf(linkOf(8001), address)).toMatch(/^It is 8,001 characters long.* A file is safer\.$/);
});

test.each([
  [
    /only on this computer.*web page/,
    'localhost:5173 a.localhost LOCALHOST. 127.0.0.1:7227 127.8.9.1 127.1 [::1] 0.0.0.0',
  ],
  [
    /only on this network.*web page/,
    '10.1.2.3 172.16.0.1 172.31.9.9 192.168.1.4:80 100.64.0.1 [fd12::1] [fe80::1] pc7 mac.local',
  ],
  [
    /^$/,
    'example.org localhost.example.org 127.example.org 10.1.2.example 172.32.0.1 192.169.0.1 [2001:db8::1]',
  ],
])('a link’s caveat is %s at %s', (caveat, hosts) => {
  for (const host of hosts.split(' ')) expect(caveatOf(linkOf(9), `http://${host}/`), host).toMatch(caveat);
});

test('a link to a file works only on this computer', () => {
  expect(caveatOf(linkOf(9), 'file:///C:/Lesson.html#preset=gas')).toMatch(/only on this computer/);
});
