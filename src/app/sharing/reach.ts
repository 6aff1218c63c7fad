/** Who can follow a link to an address. */
export type Reach = 'computer' | 'network' | 'anyone';

// Host names as `URL` writes them: in lower case, with IPv4 as four decimals and IPv6 shortened, in brackets.
const THIS_COMPUTER = /(^|\.)localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/;
const PRIVATE_IPV4 =
  /^(10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(f[cd]\w\w|fe[89ab]\w):/;
const PRIVATE_NAME = /^[\w-]+$|\.(local|lan|internal|home\.arpa)$/;

export function reachOf(address: string): Reach {
  const { protocol, hostname } = new URL(address);
  const host = hostname.replace(/\.$/, '');
  if (!/^https?:$/.test(protocol) || THIS_COMPUTER.test(host)) return 'computer';
  return [PRIVATE_IPV4, PRIVATE_IPV6, PRIVATE_NAME].some((kind) => kind.test(host)) ? 'network' : 'anyone';
}
