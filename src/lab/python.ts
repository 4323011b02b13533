import { type ChildProcessByStdio, spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { UsageError } from "./usage.ts";

/** A single thread and a fixed hash seed make results reproducible. */
const PYTHON_ENV = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1", PYTHONHASHSEED: "0" };
const LIST_MISSING_MODULES_SCRIPT =
  "import sys, importlib.util as u; print(*(m for m in sys.argv[1:] if not u.find_spec(m)))";
const SETUP_HINT =
  "Create the environment with `conda env create -f environment.yml`, then activate it or set ADDRESSEE_PYTHON to its python.";

/** Returns the interpreter in ADDRESSEE_PYTHON, else python3. Throws `UsageError` if it fails or lacks `modules`. */
export function findPython(modules: string[]): string {
  const python = process.env.ADDRESSEE_PYTHON || "python3";
  const { status, stdout } = spawnSync(python, ["-c", LIST_MISSING_MODULES_SCRIPT, ...modules], { encoding: "utf8" });
  if (status !== 0) throw new UsageError(`Python is needed, but "${python}" does not run. ${SETUP_HINT}`);
  if (stdout.trim()) throw new UsageError(`"${python}" lacks these modules: ${stdout.trim()}. ${SETUP_HINT}`);
  return python;
}

/** Spawns `script`, which requires `modules`, with piped stdin and stdout and inherited stderr. */
function startPython(script: URL, args: string[], modules: string[]): ChildProcessByStdio<Writable, Readable, null> {
  return spawn(findPython(modules), [fileURLToPath(script), ...args], {
    env: { ...process.env, ...PYTHON_ENV },
    stdio: ["pipe", "pipe", "inherit"],
  });
}

/** Client for a script that writes one JSON line for each JSON line it reads. */
export class PythonService<Request, Reply> {
  private readonly input: Writable;
  private readonly lines: AsyncIterator<string>;

  constructor(script: URL, args: string[], modules: string[]) {
    const { stdin, stdout } = startPython(script, args, modules);
    // Write errors are ignored: a terminated script is detected by EOF on stdout.
    this.input = stdin.on("error", () => {});
    this.lines = createInterface(stdout)[Symbol.asyncIterator]();
  }

  async sendRequest(request: Request): Promise<Reply> {
    this.input.write(`${JSON.stringify(request)}\n`);
    const { done, value } = await this.lines.next();
    if (done) throw new UsageError("Python stopped before it answered; its message is above.");
    return JSON.parse(value);
  }

  close(): void {
    this.input.end();
  }
}
