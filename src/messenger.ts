// The build injects this export for every reference to the global `messenger`.
export { default as messenger } from "webextension-polyfill";
