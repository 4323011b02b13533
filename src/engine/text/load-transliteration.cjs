// The library builds its character table on import, which takes about 30 ms. `require` defers that to the first call,
// and unlike `import()` it is synchronous.
module.exports = function loadTransliteration() {
  return require("transliteration");
};
