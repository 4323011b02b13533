const ENCRYPTED = /^[>\s]{0,40}-----BEGIN PGP MESSAGE-----/m;
const SIGNED_START = /^[> ]{0,40}-----BEGIN PGP SIGNED MESSAGE-----\s?\n(?:[> ]{0,40}Hash:.*\s?\n)?/gm;
const SIGNATURE = /^[> ]{0,40}-----BEGIN PGP SIGNATURE-----[\s\S]*?(?:-----END PGP SIGNATURE-----|(?![\s\S]))/gm;

export function hasEncryptedArmour(text: string): boolean {
  return text.includes("-----BEGIN PGP M") && ENCRYPTED.test(text);
}

/** Removes the inline PGP signature and dash-escaping from `text`. */
export function stripSigningArmour(text: string): string {
  if (!text.includes("-----BEGIN PGP S")) return text;
  return text
    .replace(SIGNED_START, "")
    .replace(SIGNATURE, "")
    .replace(/^- (?=-)/gm, "");
}
