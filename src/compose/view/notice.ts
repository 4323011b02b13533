import { createElement } from "../../ui/element.ts";
import { createButton, hasFocus, isHovered } from "./dom.ts";

const NOTICE_TIMEOUT_MS = 8000;
/** Longer timeout for a notice with buttons, so the user can review the draft before deciding. */
const ACTION_TIMEOUT_MS = 20_000;

export interface NoticeAction {
  label: string;
  run(): void;
}

/** One message in the bar, with optional buttons. Using a button hides it. */
export class Notice {
  readonly element: HTMLElement;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    className: string,
    private readonly onToggled: () => void,
  ) {
    this.element = createElement("div", { class: className, hidden: true });
  }

  /** Shows `text` until `hide` is called. */
  show(text: string, actions: NoticeAction[] = []): void {
    clearTimeout(this.timer);
    const buttons = actions.map(({ label, run }) => {
      const onClick = () => {
        this.hide();
        run();
      };
      return createButton({ class: "link" }, onClick, label);
    });
    // Without `tabindex`, a scroll container would be a tab stop.
    this.element.replaceChildren(createElement("span", { tabindex: "-1" }, text), ...buttons);
    this.element.hidden = false;
    this.onToggled();
  }

  showBriefly(text: string, actions: NoticeAction[] = []): void {
    this.show(text, actions);
    this.hideAfter(actions.length > 0 ? ACTION_TIMEOUT_MS : NOTICE_TIMEOUT_MS);
  }

  hide(): void {
    clearTimeout(this.timer);
    if (this.element.hidden) return;
    this.element.hidden = true;
    this.onToggled();
  }

  private hideAfter(timeoutMs: number): void {
    const onTimeout = () =>
      isHovered(this.element) || hasFocus(this.element) ? this.hideAfter(NOTICE_TIMEOUT_MS) : this.hide();
    this.timer = setTimeout(onTimeout, timeoutMs);
  }
}
