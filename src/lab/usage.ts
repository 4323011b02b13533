/** An error in the command's arguments or input, printed as a message without a stack trace. */
export class UsageError extends Error {}

/** Prints `message` to stderr and sets the exit code to 1, without aborting the command. */
export function reportBadInput(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

/** Runs `command`. Reports usage, argument and system call errors with exit code 1, and rethrows other errors. */
export async function runCommand(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (!(error instanceof UsageError || syscall || code?.startsWith("ERR_PARSE_ARGS"))) throw error;
    reportBadInput(message);
  }
}

export function parsePositiveInteger(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`${option} takes a whole number above 0, not "${text}".`);
  return Number(text);
}
