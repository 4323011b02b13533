// Injected into the ESM bundles of the benchmarks, since the engine loads some packages lazily with `require`.
import { createRequire } from "node:module";

globalThis.require = createRequire(import.meta.url);
