// The editor's side of an identity switch. See background/compose/actions/switch-identity.ts.
import type { SignatureOutcome } from "../../messages/compose.ts";

/** Thunderbird deletes the last child of the body with this class. Enter inside the element copies the class. */
const SIGNATURE_CLASS = "moz-signature";
const NOT_OWN_TEXT = `.${SIGNATURE_CLASS}, .moz-cite-prefix, .moz-forward-container, blockquote`;

/** One non-blank character or one image, and the position after it. */
interface Token {
  value: string;
  node: Node;
  endOffset: number;
}

function findSignatureElements(): Element[] {
  return [...document.body.querySelectorAll(`:scope > .${SIGNATURE_CLASS}`)];
}

function* tokenize(elements: Element[]): Generator<Token> {
  for (const element of elements) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.nodeName === "IMG") yield { value: "<img>", node, endOffset: 0 };
      for (const match of node.nodeValue?.matchAll(/\S/g) ?? [])
        yield { value: match[0], node, endOffset: match.index + 1 };
    }
  }
}

function isBlank(element: Element): boolean {
  return tokenize([element]).next().done === true;
}

/** Deletes `elements` up to and including `last`. */
function deleteThrough(elements: Element[], last: Token): void {
  const range = document.createRange();
  range.setStart(elements[0]!, 0);
  if (last.node.nodeName === "IMG") range.setEndAfter(last.node);
  else range.setEnd(last.node, last.endOffset);
  range.deleteContents();
}

/** Returns true if own text follows `signature` directly, outside its element. */
function isFollowedByText(signature: Element): boolean {
  let next = signature.nextSibling;
  while (next && !next.textContent?.trim()) next = next.nextSibling;
  return next !== null && !(next instanceof Element && next.matches(NOT_OWN_TEXT));
}

/** Keeps the user's text through an identity switch, and the whole body for its Undo. */
export class SignatureGuard {
  private protectedElements: Element[] = [];
  private signatureTokens: string[] = [];
  /** Copies of the body before and after the latest two switches, the latest last. */
  private history: { before: Node; after?: Node }[] = [];

  protect(): boolean {
    this.history = [...this.history.slice(-1), { before: document.body.cloneNode(true) }];
    this.protectedElements = findSignatureElements();
    this.signatureTokens = [];
    for (const element of this.protectedElements) {
      element.classList.remove(SIGNATURE_CLASS);
      if (element.classList.length === 0) element.removeAttribute("class");
    }
    return this.protectedElements.length > 0;
  }

  /** Call while the old identity's unedited signature is in the text. */
  capture(): void {
    this.signatureTokens = Array.from(tokenize(findSignatureElements()), ({ value }) => value);
  }

  removeOld(): SignatureOutcome {
    const outcome = this.removeProtectedSignature();
    this.history.at(-1)!.after = document.body.cloneNode(true);
    return outcome;
  }

  /** Call after switching back. Does nothing if the body was edited between the two switches. */
  restoreBody(): void {
    const [forward, backward] = this.history.splice(0);
    if (backward && forward?.after?.isEqualNode(backward.before))
      document.body.replaceChildren(...forward.before.childNodes);
  }

  private removeProtectedSignature(): SignatureOutcome {
    const { protectedElements: elements, signatureTokens: expected } = this;
    const [replacement] = findSignatureElements();
    if (expected.length === 0) return replacement ? "replaced" : "unchanged";
    const actual = [...tokenize(elements)];
    if (!expected.every((value, index) => actual[index]?.value === value)) return "kept";
    deleteThrough(elements, actual[expected.length - 1]!);
    const first = elements[0]!;
    if (elements.every(isBlank) && !isFollowedByText(elements.at(-1)!)) {
      // Thunderbird puts a line break before each signature that it inserts.
      if (first.previousSibling?.nodeName === "BR") first.previousSibling.remove();
    } else if (replacement) {
      // A postscript stays below the signature.
      first.before(replacement);
    }
    for (const element of elements.filter(isBlank)) element.remove();
    return "replaced";
  }
}
