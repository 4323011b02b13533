// The bar can only be mounted in the editor's document, where everything under <html> is saved and sent except the
// contents of a shadow root. The host is an empty second <body>: the only element that supports a shadow root and that
// every HTML parser drops. No event precedes a save, but this way no reopened draft or template contains the host.

import { createElement } from "../../ui/element.ts";
import bar from "../view/styles/bar.css";
import panels from "../view/styles/panels.css";
import theme from "../view/styles/theme.css";
import warnings from "../view/styles/warnings.css";

export class ShadowHost {
  private readonly element = document.createElement("body");
  private readonly root = createElement("div", { class: "root", dir: "ltr", lang: messenger.i18n.getUILanguage() });
  private isContentPresent = false;
  private isDetachForced = false;

  constructor(...parts: HTMLElement[]) {
    for (const staleHost of document.querySelectorAll("html > body ~ body")) staleHost.remove();
    this.root.append(...parts);
    this.element
      .attachShadow({ mode: "closed" })
      .append(createElement("style", {}, theme, bar, panels, warnings), this.root);

    // Preserves the caret and the focus, and hides these mouse events from the editor.
    this.root.addEventListener("mousedown", (event) => event.preventDefault());
    this.root.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const type of ["click", "dblclick"]) this.root.addEventListener(type, (event) => event.stopPropagation());

    // Another add-on that sets the body replaces all children of <html>.
    new MutationObserver(() => this.updateAttachment()).observe(document.documentElement, { childList: true });
  }

  /** The host is attached only while it has content. */
  set hasContent(isContentPresent: boolean) {
    this.isContentPresent = isContentPresent;
    this.updateAttachment();
  }

  /** Keeps the host detached while a send is in progress. */
  set isSuspended(isDetachForced: boolean) {
    this.isDetachForced = isDetachForced;
    this.updateAttachment();
  }

  get isAttached(): boolean {
    return this.element.isConnected;
  }

  private updateAttachment(): void {
    const { body } = document;
    if (!this.isContentPresent || this.isDetachForced || !body || body === this.element) this.element.remove();
    else if (!this.element.isConnected) document.documentElement.append(this.element);
  }
}
