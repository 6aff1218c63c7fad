/** The command line itself is wrong, as opposed to the file or the port that it names. */
export class UsageError extends Error {}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  ENOSPC: 'the disk is full',
  EADDRINUSE: 'it is in use; choose another with --port',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Why something failed, in words rather than in the system's codes. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}
