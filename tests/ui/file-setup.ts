// Gives each test fresh browser globals and takes them away afterwards, so that the files can share a process.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, vi } from 'vitest';
import { endOpenTabs } from './tab.ts';

class LocalStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => {
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('localStorage', new LocalStorage());
  vi.stubGlobal('navigator', { storage: { persist: vi.fn(async () => true) } });
  vi.stubGlobal('location', { hash: '', href: '' });
  vi.stubGlobal('document', { querySelector: () => null, getElementById: () => null });
  // No two saves fall in one millisecond, as none do at a person's pace.
  let nowMs = 1e12;
  vi.spyOn(Date, 'now').mockImplementation(() => (nowMs += 10));
});

afterEach(() => {
  endOpenTabs();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});
