export type ErrorStatus = 'invalid' | 'limit' | 'memory' | 'io' | 'unsupported';

/** The message is complete: "fire.mote.json:3:5: unknown key ...". */
export class MoteError extends Error {
  override name = 'MoteError';

  /** `line` and `column` count from 1, and are 0 when the fault has no place in a file. */
  constructor(
    message: string,
    readonly status: ErrorStatus = 'invalid',
    readonly line = 0,
    readonly column = 0,
  ) {
    super(message);
  }
}
