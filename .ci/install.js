// Installs the packages when node_modules is missing or stale, so that `npm start`, `npm test` and
// `npm run build` each work on a fresh clone. It runs before any package is there: plain Node only.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('../', import.meta.url);

function readJson(path) {
  try {
    return JSON.parse(readFileSync(new URL(path, root), 'utf8'));
  } catch {
    return undefined;
  }
}

/** Whether npm installs a locked package on this machine: native binaries come one to a platform. */
function isNeeded(path, { optional, os, cpu }) {
  if (!optional) return true;
  if (!os?.includes(process.platform) || (cpu && !cpu.includes(process.arch))) return false;
  if (!/-(gnu|musl)/.test(path)) return true;
  const hasGlibc = process.report.getReport().header.glibcVersionRuntime !== undefined;
  return path.includes('-gnu') === hasGlibc;
}

function isUpToDate() {
  const manifest = readJson('package.json');
  const { '': locked, ...packages } = readJson('package-lock.json')?.packages ?? {};
  const lockIsCurrent = ['dependencies', 'devDependencies'].every((kind) =>
    Object.entries(manifest[kind] ?? {}).every(([name, range]) => locked?.[kind]?.[name] === range),
  );
  return (
    lockIsCurrent &&
    existsSync(new URL('node_modules/.bin', root)) &&
    Object.entries(packages).every(
      ([path, entry]) =>
        !isNeeded(path, entry) || readJson(`${path}/package.json`)?.version === entry.version,
    )
  );
}

if (!isUpToDate()) {
  console.log('Installing the packages that Carom needs…');
  // Through the shell, since npm is a batch file on Windows. Without --no-dry-run, an outer
  // `npm pack --dry-run` would pass its flag down and nothing would be installed.
  const command = 'npm install --include=dev --include=optional --no-dry-run --no-audit --no-fund';
  process.exitCode = spawnSync(command, { cwd: root, shell: true, stdio: 'inherit' }).status ?? 1;
}
