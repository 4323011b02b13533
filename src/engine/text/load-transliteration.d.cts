declare function loadTransliteration(): typeof import("transliteration");

export = loadTransliteration;
