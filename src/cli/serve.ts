import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { stringifyScene } from '../formats/index.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import type { Scene } from '../scene/types.ts';
import type { Command } from './command.ts';
import { APP_FOLDER, FILE_HELP, readAppFile, readScene } from './files.ts';
import { causeOf, UsageError } from './output.ts';

/** A browser keeps its autosave by address, so the port stays the same where it can. */
const DEFAULT_PORT = 7227;
const HIGHEST_PORT = 65_535;
const HOST = '127.0.0.1';
/** A web site that pointed its own name at this machine could otherwise read the scene. */
const LOCAL_NAME = /^(127\.0\.0\.1|\[::1\]|([\w-]+\.)*localhost)(:\d+)?$/i;
const SCENE_TAG = '<meta name="carom-scene" content="scene.json">';

function send(response: ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'content-length': Buffer.byteLength(body),
    // The next run may serve another scene at the same address.
    'cache-control': 'no-store',
  });
  response.end(body);
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, HOST), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw new CaromError(`cannot serve on port ${port}: ${causeOf(error)}`);
  }
}

function readPage(): Promise<string> {
  return readAppFile('index.html', 'serve');
}

/** Serves the built app to this machine alone, opening on `scene`. Resolves to its address. */
async function startServer(scene?: Scene, port?: number): Promise<string> {
  await readPage();
  // Loaded here, so that the other commands start sooner.
  const { default: sendFile } = await import('send');
  const json = scene && Buffer.from(stringifyScene(scene));
  // Read each time, since a rebuild renames the files that the page asks for.
  const sendPage = (response: ServerResponse): Promise<void> =>
    readPage().then(
      (page) =>
        send(response, 200, 'text/html', scene ? page.replace('</head>', `${SCENE_TAG}</head>`) : page),
      (error) => send(response, 503, 'text/plain', `carom: ${causeOf(error)}\n`),
    );
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0] ?? '/';
    if (!LOCAL_NAME.test(request.headers.host ?? HOST)) {
      send(response, 403, 'text/plain', `Carom answers only as ${HOST} or localhost.\n`);
    } else if (path === '/' || path === '/index.html') void sendPage(response);
    else if (path === '/scene.json' && json) send(response, 200, 'application/json', json);
    else sendFile(request, path, { root: APP_FOLDER, index: false }).pipe(response);
  });
  await listen(server, port);
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Asks the system to open an address. Where it can't, nothing happens: the address has been printed. */
function openBrowser(address: string): void {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  // Detached, so that stopping the server leaves the browser open.
  spawn(program, [...args, address], { detached: true, stdio: 'ignore' })
    .on('error', () => undefined)
    .unref();
}

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new UsageError(`--port must be a whole number from 0 to ${HIGHEST_PORT}, got ${describeValue(text)}`);
}

export const serveCommand: Command = {
  name: '',
  usage: '[FILE] [--port N] [--no-open]',
  summary: 'Serve the app on 127.0.0.1 and open it in a browser, on FILE if given.',
  operand: 'FILE',
  options: {
    port: {
      value: 'N',
      help: `The port; 0 takes any free one. By default ${DEFAULT_PORT}, if that is free.`,
    },
    noOpen: { help: 'Only print the address.' },
  },
  notes: `${FILE_HELP}\nEach command has its own help, such as "carom run --help".`,
  async carryOut(file, values): Promise<void> {
    const port = values.port === undefined ? undefined : readPort(values.port);
    const address = await startServer(file === undefined ? undefined : await readScene(file), port);
    // Not `print`: the server carries on whether or not anyone reads this.
    process.stdout.write(`${address}\n`);
    if (process.stderr.isTTY) process.stderr.write('Carom is running there. Ctrl+C stops it.\n');
    if (values.noOpen === undefined) openBrowser(address);
  },
};
