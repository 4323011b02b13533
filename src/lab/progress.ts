/** Prints progress to stderr: in place on a TTY, else one line per interval. Prints nothing in the first interval. */
export function startProgress(label: string): { update(fraction: number): void; end(): void } {
  const { stderr } = process;
  const intervalMs = stderr.isTTY ? 500 : 10_000;
  const clearLine = stderr.isTTY ? "\r\x1b[K" : "";
  const startTime = Date.now();
  let lastPrintTime = startTime;
  return {
    update(fraction) {
      if (Date.now() - lastPrintTime < intervalMs) return;
      lastPrintTime = Date.now();
      const line = `${label}: ${Math.floor(fraction * 100)}% after ${Math.round((lastPrintTime - startTime) / 1000)} s`;
      stderr.write(clearLine ? clearLine + line : `${line}\n`);
    },
    end() {
      stderr.write(clearLine);
    },
  };
}
